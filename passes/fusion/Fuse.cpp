// A work-item of the fused kernel runs one of each launch, or a row of them.
// That changes no result if none touches what another of its kind writes.

#include "dialects/utils/Builder.h"
#include "dialects/utils/Simplify.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/accesses/Sharing.h"
#include "passes/fusion/Fusion.h"
#include "passes/schedule/source/Cost.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {
namespace {

/// A parameter of the fused kernel, or a constant.
using Number = int32_t;
constexpr Number theNumberOne = -2;
using Sizes = std::array<Number, 3>;

struct Launch {
  static std::optional<Launch> read(ModuleOp module) {
    auto listOf = [&](StringRef name) {
      auto list = module->getAttrOfType<DenseI32ArrayAttr>(name);
      return list ? list.asArrayRef() : ArrayRef<Number>();
    };
    auto kernels = module.getOps<KernelOp>();
    ArrayRef<Number> grid = listOf("jtg.grid");
    if (!llvm::hasSingleElement(kernels) || grid.size() != 3)
      return std::nullopt;
    Launch launch{*kernels.begin(),
                  listOf("jtg.arguments"),
                  {grid[0], grid[1], grid[2]},
                  listOf("jtg.factors")};
    if (!isFusible(launch.kernel) ||
        launch.arguments.size() != launch.kernel.getNumArguments())
      return std::nullopt;
    return launch;
  }

  bool hasLoops() const { return contains<LoopLikeOpInterface>(kernel); }
  unsigned rank() const {
    return grid[2] != theNumberOne ? 3 : grid[1] != theNumberOne ? 2 : 1;
  }

  /// The other factor, if the grid is flat and has `rows` as one.
  std::optional<Number> rowLength(Number rows) const {
    if (rank() != 1)
      return std::nullopt;
    if (rows == theNumberOne)
      return grid[0];
    for (size_t i = 0; i < factors.size() / 2 * 2; ++i)
      if (factors[i] == rows)
        return factors[i ^ 1];
    return std::nullopt;
  }

  KernelOp kernel;
  ArrayRef<Number> arguments;
  Sizes grid;
  ArrayRef<Number> factors;
};

class Fuser {
public:
  explicit Fuser(ArrayRef<Launch> launches)
      : launches(launches), algebra(launches.front().kernel->getContext()) {}

  /// Gives the obstacle, if there is one.
  StringRef run() {
    if (!declareParameters())
      return "their parameters do not agree";
    if (!llvm::all_of(launches, [&](const Launch &launch) {
          KernelOp own = launch.kernel;
          return own.getFastMath() == kernel->getFastMath() &&
                 own.getEnabledFamilies() == kernel->getEnabledFamilies() &&
                 own.getDisabledFamilies() == kernel->getDisabledFamilies() &&
                 own.getVectorization() == kernel->getVectorization();
        }))
      return "they have different options for the optimizer";
    // The launch with the loops decides the schedule, and so the grid.
    const Launch &leader =
        *llvm::max_element(launches, [](const Launch &a, const Launch &b) {
          return std::pair(a.hasLoops(), a.rank()) <
                 std::pair(b.hasLoops(), b.rank());
        });
    if (leader.rank() > 1 &&
        llvm::count_if(launches, std::mem_fn(&Launch::hasLoops)) > 1)
      return "each has loops that need a schedule of their own";
    fused.count = launches.size();
    llvm::transform(leader.grid, fused.grid.begin(),
                    [&](Number size) { return exprOf(size); });
    for (const Launch &launch : launches)
      if (!add(launch, leader))
        return "their grids do not match";
    return proveApart() ? "" : "a work-item may use what another writes";
  }

  OwningOpRef<KernelOp> kernel;
  FusedLaunches fused;

private:
  bool declareParameters() {
    KernelOp first = launches.front().kernel;
    kernel = first.cloneWithoutRegions();
    kernel->setSymName("fused");
    Block &body = kernel->getBody().emplaceBlock();
    Builder builder(first);
    SmallVector<DictionaryAttr> attributes;
    auto declare = [&](Number number, Type type, NamedAttrList facts) {
      if (number < 0 || std::cmp_greater(number, body.getNumArguments()))
        return number < 0 && number >= theNumberOne && type.isInteger(32);
      if (std::cmp_equal(number, body.getNumArguments())) {
        facts.erase(parameter::name);
        attributes.push_back(facts.getDictionary(builder.getContext()));
        body.addArgument(type, first.getLoc());
      }
      return body.getArgument(number).getType() == type;
    };
    for (const Launch &launch : launches) {
      KernelOp own = launch.kernel;
      for (auto [number, given] :
           llvm::zip_equal(launch.arguments, own.getArguments()))
        if (!declare(number, typeFor(given),
                     own.getArgAttrDict(given.getArgNumber())))
          return false;
      for (Number size : launch.grid)
        if (!declare(size, builder.getI32Type(), {}))
          return false;
    }
    kernel->setFunctionType(
        builder.getFunctionType(body.getArgumentTypes(), {}));
    kernel->setAllArgAttrs(attributes);
    auto b = OpBuilder::atBlockEnd(&body);
    ReturnOp::create(b, first.getLoc());
    return true;
  }

  /// One launch may write what is constant to another.
  static Type typeFor(BlockArgument given) {
    auto array = dyn_cast<ArrayType>(given.getType());
    return array && isPrimitive(array.getElementType()) &&
                   llvm::all_of(given.getUsers(),
                                llvm::IsaPred<LoadOp, LengthOp, CastOp>)
               ? ArrayType::get(array.getElementType(), Space::Global)
               : given.getType();
  }

  ExprAttr exprOf(Number number) {
    return number < 0 ? algebra.constant(-1 - number)
                      : algebra.leaf(ExprKind::Scalar, number);
  }
  Value valueOf(CodeBuilder &b, Number number) {
    return number < 0 ? b.i32(-1 - number) : kernel->getArgument(number);
  }
  bool isInt(std::optional<Number> number) {
    return number && (*number == theNumberOne ||
                      (*number >= 0 &&
                       std::cmp_less(*number, kernel->getNumArguments()) &&
                       kernel->getArgument(*number).getType().isInteger(32)));
  }

  bool add(const Launch &launch, const Launch &leader) {
    CodeBuilder b(kernel->front().getTerminator());
    std::array<Value, 3> ids;
    for (auto [dimension, id] : llvm::enumerate(ids))
      id = dimension > 0 && leader.grid[dimension] == theNumberOne
               ? b.i32(0)
               : GlobalIdOp::create(b, dimension);
    Value zero = b.i32(0);
    bool agrees = ArrayRef(launch.grid).drop_front() ==
                  ArrayRef(leader.grid).drop_front();
    bool allAgree = llvm::all_of(launches, [&](const Launch &each) {
      return each.grid[0] == leader.grid[0] || each.rank() != leader.rank();
    });
    if (launch.grid == leader.grid && (allAgree || leader.hasLoops())) {
      copyBody(b, launch, ids);
      return true;
    }
    if (launch.hasLoops())
      return false;
    if (agrees && !leader.hasLoops()) {
      fused.grid[0] = algebra.max(fused.grid[0], exprOf(launch.grid[0]));
      b.when(b.compare(ids[0], Predicate::slt, valueOf(b, launch.grid[0])),
             [&] { copyBody(b, launch, ids); });
      return true;
    }
    auto flatten = [&](Value inRow, Value row, Number length) {
      return std::array{b.add(b.mul(row, valueOf(b, length)), inRow), zero,
                        zero};
    };
    if (leader.rank() == 2 && allAgree &&
        launch.rowLength(leader.grid[1]) == leader.grid[0]) {
      copyBody(b, launch, flatten(ids[0], ids[1], leader.grid[0]));
      return true;
    }

    Number rows = leader.grid[0];
    bool isPlane = launch.grid[1] == rows && launch.grid[2] == theNumberOne;
    std::optional<Number> length =
        isPlane ? launch.grid[0] : launch.rowLength(rows);
    if (leader.rank() != 1 || !leader.hasLoops() || !isInt(length) ||
        !sharesData(launch, leader))
      return false;
    b.repeat(zero, valueOf(b, *length), b.i32(1), [&](Value inRow) {
      copyBody(b, launch,
               launch.rank() == 1 ? flatten(inRow, ids[0], *length)
                                  : std::array{inRow, ids[0], zero});
    });
    fused.conditions.push_back(paysInLoop(exprOf(*length), exprOf(rows)));
    return true;
  }

  /// A row then has one group, or one lane of a CPU. So rows must be short, or
  /// many.
  ExprAttr paysInLoop(ExprAttr length, ExprAttr rows) {
    ExprAttr shortRow =
        algebra.max(algebra.constant(256),
                    algebra.mul(algebra.isGpu(), algebra.constant(8192)));
    return algebra.max(algebra.lessEqual(length, shortRow),
                       algebra.lessEqual(perComputeUnit(algebra, 8), rows));
  }

  static bool sharesData(const Launch &one, const Launch &other) {
    return llvm::any_of(
        KernelOp(one.kernel).getArguments(), [&](BlockArgument given) {
          return isa<ArrayType>(given.getType()) &&
                 llvm::is_contained(other.arguments,
                                    one.arguments[given.getArgNumber()]);
        });
  }

  void copyBody(CodeBuilder &b, const Launch &launch,
                std::array<Value, 3> ids) {
    KernelOp own = launch.kernel;
    IRMapping mapping;
    for (auto [number, given] :
         llvm::zip_equal(launch.arguments, own.getArguments()))
      mapping.map(given, valueOf(b, number));
    SmallVector<Operation *> queries;
    for (Operation &op : own.front().without_terminator())
      b.clone(op, mapping)->walk([&](Operation *each) {
        if (isa<GlobalIdOp, GlobalSizeOp>(each))
          queries.push_back(each);
      });
    for (Operation *query : queries) {
      CodeBuilder here(query);
      unsigned dimension = dimensionOf(query);
      query->getResult(0).replaceAllUsesWith(
          isa<GlobalIdOp>(query) ? ids[dimension]
                                 : valueOf(here, launch.grid[dimension]));
      query->erase();
    }
  }

  bool proveApart() {
    if (llvm::all_of(fused.grid, [](ExprAttr size) {
          return LaunchAlgebra::constantOf(size) == 1;
        }))
      return true;
    simplify(*kernel, withExactCanonicalization(
                          RewritePatternSet(kernel->getContext())));
    IndexAnalysis indices(*kernel);
    Sharing sharing(indices);
    for (unsigned dimension = 0; dimension < 3; ++dimension)
      if (sharing.ignores(dimension) &&
          LaunchAlgebra::constantOf(fused.grid[dimension]) != 1)
        return false;
    std::optional<Assumptions> proof = sharing.proveAllApart();
    if (proof)
      addAssumptions(fused.conditions, *proof);
    return proof && contains<GlobalIdOp>(*kernel);
  }

  ArrayRef<Launch> launches;
  LaunchAlgebra algebra;
};

} // namespace

FailureOr<FusedLaunches> fuseLaunches(ModuleOp request) {
  request.getContext()->loadDialect<arith::ArithDialect, scf::SCFDialect>();
  auto modules = llvm::to_vector(request.getOps<ModuleOp>());
  SmallVector<Launch> launches;
  for (ModuleOp module : modules) {
    std::optional<Launch> launch = Launch::read(module);
    if (!launch)
      return emitError(module.getLoc(), "this is no launch that can be fused");
    launches.push_back(*launch);
  }
  SymbolTable symbols(request);
  for (ModuleOp module : modules) {
    SymbolTable own(module);
    for (TableOp table : llvm::to_vector(module.getOps<TableOp>())) {
      if (symbols.lookup(table.getSymName()))
        std::ignore = own.renameToUnique(table, {&symbols});
      table->remove();
      symbols.insert(table);
    }
  }

  OwningOpRef<KernelOp> kernel;
  FusedLaunches fused;
  for (size_t count = 2; count <= launches.size(); ++count) {
    Fuser fuser(ArrayRef(launches).take_front(count));
    StringRef obstacle = fuser.run();
    if (!obstacle.empty() && !kernel)
      return emitError(UnknownLoc::get(request.getContext()))
             << obstacle << " [not-fused]";
    if (!obstacle.empty())
      break;
    kernel = std::move(fuser.kernel);
    fused = fuser.fused;
  }
  if (!kernel)
    return emitError(request.getLoc(), "it takes two launches to fuse");
  for (ModuleOp module : modules)
    module.erase();
  symbols.insert(kernel.release());
  request->removeAttr(launchesAttribute);
  return fused;
}

} // namespace mlir::jtg
