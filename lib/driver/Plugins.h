// Runs plug-ins' validators, passes and rules. docs/compiler-plugins.md is the
// manual.

#ifndef JTG_LIB_DRIVER_PLUGINS_H
#define JTG_LIB_DRIVER_PLUGINS_H

#include "dialects/jtg/Dialect.h"
#include "jtg/Extension.h"
#include "lib/driver/Compiler.h"

namespace mlir::jtg {

class Plugins {
public:
  explicit Plugins(const CompileOptions &options) : options(options) {}

  LogicalResult load(MLIRContext *context);
  bool proposeAnything() const;

  /// Reports what the validators find in each kernel.
  void validate(ModuleOp module) const;

  /// Rewrites `module`, which has one kernel, and gives the `ID@VERSION` of
  /// each extension that changed it. One that fails, or leaves IR that `verify`
  /// refuses, is reported and left out.
  std::vector<std::string>
  propose(OwningOpRef<ModuleOp> &module,
          function_ref<LogicalResult(ModuleOp)> verify) const;

  /// Runs `work` with its diagnostics held back. If it fails, this reports that
  /// `who` gives no proposal, and why.
  LogicalResult attempt(Location loc, StringRef who,
                        function_ref<LogicalResult()> work) const;

private:
  LogicalResult apply(const ::jtg::Extension &extension, ModuleOp module) const;
  void report(Location loc, StringRef rule, const Twine &message) const;

  const CompileOptions &options;
  ::jtg::Registry registry;
};

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_PLUGINS_H
