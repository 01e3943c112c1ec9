#include "lib/emit/cpu/lanes/Body.h"

#include "lib/emit/cpu/lanes/Functions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg::cpu {

bool isSupported(Operation *op) {
  return llvm::none_of(op->getResultTypes(), llvm::IsaPred<VectorType>) &&
         (isa<arith::ArithDialect, math::MathDialect, func::FuncDialect>(
              op->getDialect()) ||
          isa<scf::IfOp, scf::ForOp, scf::WhileOp, scf::ConditionOp,
              scf::YieldOp, gpu::GPUModuleOp, gpu::GPUFuncOp, gpu::ReturnOp,
              gpu::ThreadIdOp, gpu::BlockIdOp, gpu::BlockDimOp, gpu::BarrierOp,
              ub::PoisonOp, TableOp, GetTableOp, AllocOp, LoadOp, StoreOp,
              AtomicOp, CompareExchangeOp, FenceOp, RecordOp, ExitOp,
              SaturateOp, WidenOp>(op));
}

SmallVector<llvm::BasicBlock *> Body::emitKernel(gpu::GPUFuncOp kernel) {
  for (BlockArgument argument : kernel.getArguments()) {
    unsigned slot = argument.getArgNumber();
    values[argument] = isa<PointerType>(argument.getType())
                           ? b.getInt32(slot)
                           : place.thread->argument(b, slot);
  }
  emit(kernel.front());
  return afterBarriers;
}

SmallVector<Ir> Body::emitFunction(func::FuncOp function,
                                   ArrayRef<Ir> arguments) {
  for (auto [argument, given] : llvm::zip(function.getArguments(), arguments))
    values[argument] = given;
  emit(function.front());
  return llvm::map_to_vector<6>(function.front().getTerminator()->getOperands(),
                                [&](Value result) { return vector(result); });
}

void Body::emit(Block &block) {
  for (Operation &op : block.without_terminator())
    emit(&op);
}

void Body::emit(Operation *op) {
  auto give = [&](Ir result) { values[op->getResult(0)] = result; };
  auto along = [](auto query) {
    return static_cast<size_t>(query.getDimension());
  };
  if (shapes.isSpeculative(op))
    return give(emitSpeculative(op));
  TypeSwitch<Operation *>(op)
      .Case([&](scf::IfOp branch) { emitIf(branch); })
      .Case([&](scf::ForOp loop) {
        shapes.hasUniformBounds(loop) ? emitUniformFor(loop)
                                      : emitDivergentFor(loop);
      })
      .Case([&](scf::WhileOp loop) { emitWhile(loop); })
      .Case([&](func::CallOp call) { emitCall(call); })
      .Case([&](RecordOp record) { emitRecord(record); })
      // After a fault, the other lanes' results are unspecified too.
      .Case([&](ExitOp) { b.leaveTo(place.end); })
      .Case([&](gpu::BarrierOp) {
        b.enter(afterBarriers.emplace_back(b.newBlock("barrier")));
      })
      .Case([&](FenceOp) {
        b.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent);
      })
      .Case([&](gpu::ThreadIdOp id) { give(place.id[along(id)]); })
      .Case([&](gpu::BlockIdOp id) { give(place.thread->groupId[along(id)]); })
      .Case([&](gpu::BlockDimOp size) {
        give(place.thread->groupSize[along(size)]);
      })
      .Case([&](GetTableOp get) {
        addresses[get] =
            addressOfTable(*b.GetInsertBlock()->getModule(),
                           SymbolTable::lookupNearestSymbolFrom<TableOp>(
                               get, get.getTableAttr()));
      })
      .Case([&](AllocOp alloc) { emitAlloc(alloc); })
      .Case([&](LoadOp load) { give(emitLoad(load)); })
      .Case([&](StoreOp store) { emitStore(store); })
      .Case([&](AtomicOp atomic) { give(emitAtomic(atomic)); })
      .Case([&](CompareExchangeOp each) { give(emitCompareExchange(each)); })
      .Default([&](Operation *) { give(emitArithmetic(op)); });
}

void Body::emitCall(func::CallOp call) {
  bool isUniform = shapes.isUniform(call.getOperands());
  auto arguments = llvm::map_to_vector<6>(call.getOperands(), [&](Value each) {
    return isUniform ? scalar(each) : vector(each);
  });
  LaneBuilder oneLane(b.GetInsertBlock(), b.set, 1);
  SmallVector<Ir> results =
      callLibrary(isUniform ? oneLane : b,
                  SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
                      call, call.getCalleeAttr()),
                  arguments);
  for (auto [result, given] : llvm::zip_equal(call.getResults(), results))
    values[result] = given;
}

llvm::Type *Body::scalarTypeOf(Value value) {
  return convertType(b.getContext(), value.getType());
}

llvm::Type *Body::typeOf(Value value) {
  llvm::Type *type = scalarTypeOf(value);
  return shapes.strideOf(value) ? type : b.vectorOf(type);
}

Ir Body::vector(Value value) {
  Stride stride = shapes.strideOf(value);
  return stride ? b.ramp(scalar(value), *stride) : values.lookup(value);
}

Ir Body::laneOf(Value value, Ir lane) {
  Stride stride = shapes.strideOf(value);
  if (!stride)
    return b.CreateExtractElement(vector(value), lane);
  return stride == 0 ? scalar(value)
                     : b.CreateAdd(scalar(value),
                                   b.CreateMul(lane, b.getInt32(*stride)));
}

Body::Variables Body::declare(ValueRange like) {
  return llvm::map_to_vector<6>(like, [&](Value value) {
    return b.variable(
        llvm::Constant::getNullValue(b.keptTypeOf(typeOf(value))));
  });
}

void Body::assign(const Variables &variables, ValueRange like,
                  ValueRange sources, bool blends) {
  for (auto [variable, shape, source] :
       llvm::zip_equal(variables, like, sources)) {
    Ir value = shapes.strideOf(shape) ? scalar(source) : b.keep(vector(source));
    b.CreateStore(blends ? b.blend(value, b.read(variable)) : value, variable);
  }
}

void Body::define(ValueRange like, const Variables &variables) {
  for (auto [value, variable] : llvm::zip_equal(like, variables))
    values[value] = b.unkeep(b.read(variable), typeOf(value));
}

} // namespace mlir::jtg::cpu
