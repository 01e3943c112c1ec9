// Marks what the shared runtime library exports; everything else is hidden.

#ifndef JTG_EXPORT_H
#define JTG_EXPORT_H

#define JTG_API [[gnu::visibility("default")]]

#endif // JTG_EXPORT_H
