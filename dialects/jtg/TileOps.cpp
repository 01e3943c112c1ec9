#include "dialects/jtg/Dialect.h"

using namespace mlir;
using namespace mlir::jtg;

LogicalResult TileMapOp::verifyRegions() {
  auto holds = [&](Type tile, Type element) {
    return tile == TileType::get(getContext(), element, getLayout());
  };
  Block &body = *getBody();
  if (body.getNumArguments() < 2 ||
      !body.getArgument(0).getType().isInteger(32) ||
      !body.getArgument(1).getType().isInteger(32) ||
      !llvm::equal(getInputs().getTypes(),
                   TypeRange(body.getArguments().drop_front(2)), holds))
    return emitOpError("needs a body that takes two coordinates and an element "
                       "of each input, in its own layout");
  auto yield = dyn_cast<TileYieldOp>(body.back());
  if (!yield || !llvm::equal(getResultTypes(), yield.getOperandTypes(), holds))
    return emitOpError("must yield an element of each result, in its own "
                       "layout");
  return success();
}

LogicalResult TileReduceOp::verify() {
  TileType source = getSource().getType();
  if (getType() != TileType::get(getContext(), source.getElementType(),
                                 source.getLayout().reduced(getDimension())))
    return emitOpError("must keep one lane a thread along its dimension");
  return success();
}
