// Compiles class after class for one client, over the standard streams. The
// client is jtg.internal.compiler.CompilerProcess; docs/architecture.md has the
// protocol.

#ifndef JTG_TOOLS_JTG_COMPILE_SERVER_H
#define JTG_TOOLS_JTG_COMPILE_SERVER_H

namespace mlir::jtg {

/// Gives an exit status once the client has closed its end, or has died.
int serve(const char *program);

} // namespace mlir::jtg

#endif // JTG_TOOLS_JTG_COMPILE_SERVER_H
