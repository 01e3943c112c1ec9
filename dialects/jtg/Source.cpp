#include "dialects/jtg/Source.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::jtg;

Location mlir::jtg::frameLocation(MLIRContext *context, const Frame &frame,
                                  unsigned column) {
  Location line = FileLineColLoc::get(context, frame.file, frame.line, column);
  return FusedLoc::get(context, {line}, StringAttr::get(context, frame.method));
}

static void collectFrames(Location loc, StringRef method,
                          SmallVectorImpl<Frame> &frames) {
  TypeSwitch<LocationAttr>(loc)
      .Case([&](FileLineColRange range) {
        frames.push_back({range.getFilename(), range.getStartLine(), method});
      })
      .Case([&](NameLoc name) {
        collectFrames(name.getChildLoc(), method, frames);
      })
      .Case([&](CallSiteLoc call) {
        collectFrames(call.getCallee(), {}, frames);
        collectFrames(call.getCaller(), {}, frames);
      })
      .Case([&](FusedLoc fused) {
        auto name = dyn_cast_if_present<StringAttr>(fused.getMetadata());
        if (!fused.getLocations().empty())
          collectFrames(fused.getLocations().front(),
                        name ? name.getValue() : method, frames);
      });
}

SmallVector<Frame> mlir::jtg::framesOf(Location loc) {
  SmallVector<Frame> frames;
  collectFrames(loc, {}, frames);
  return frames;
}

StringRef mlir::jtg::variableNameOf(Location loc) {
  if (auto call = dyn_cast<CallSiteLoc>(loc))
    return variableNameOf(call.getCallee());
  auto name = dyn_cast<NameLoc>(loc);
  return name ? name.getName().getValue() : StringRef();
}

void mlir::jtg::refuse(Location loc, StringRef rule, const Twine &message,
                       const Twine &remedy) {
  InFlightDiagnostic error = emitError(loc) << message << " [" << rule << "]";
  error.attachNote() << remedy;
}

void mlir::jtg::warn(Location loc, StringRef rule, const Twine &message,
                     const Twine &remedy) {
  InFlightDiagnostic warning = emitWarning(loc)
                               << message << " [" << rule << "]";
  warning.attachNote() << remedy;
}
