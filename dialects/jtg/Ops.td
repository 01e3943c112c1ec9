#ifndef JTG_OPS_TD
#define JTG_OPS_TD

include "dialects/jtg/KernelOps.td"
include "dialects/jtg/MemoryOps.td"
include "dialects/jtg/ImageOps.td"
include "dialects/jtg/ArithmeticOps.td"
include "dialects/jtg/NativeOps.td"
include "dialects/jtg/TileOps.td"

#endif // JTG_OPS_TD
