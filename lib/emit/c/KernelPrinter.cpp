// A value that crosses a region's edge lives in a variable declared before the
// region, and each `scf.yield` is a parallel copy into such variables. Where it
// can, a value is computed straight into its destination, so that the copy
// vanishes and the text reads like the Java: `if (c) { sum = sum + x; }`.

#include "lib/emit/c/KernelPrinter.h"

#include "dialects/jtg/Source.h"
#include "lib/emit/c/Expressions.h"
#include "lib/emit/math/MathLibrary.h"
#include "lib/emit/workarounds/Restrict.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg::c {
namespace {

struct Copy {
  Variable *to;
  Value from;
};
using Copies = SmallVector<Copy>;

/// What a fault's comment says, such as `bounds (data) at Scale.java:12`.
std::string describe(RecordOp op) {
  std::string text = stringifyFaultKind(op.getKind()).str();
  if (std::optional<StringRef> detail = op.getDetail())
    text += " (" + detail->str() + ")";
  if (SmallVector<Frame> frames = framesOf(op.getLoc()); !frames.empty())
    text += llvm::formatv(" at {0}:{1}", frames[0].file, frames[0].line);
  return commentText(text);
}

class KernelPrinter {
public:
  KernelPrinter(FunctionOpInterface function, Language &language, Names &names,
                const llvm::StringMap<std::string> &globalNames)
      : function(function), language(language), names(names),
        globalNames(globalNames), variables(function),
        expressions(language, variables, globalNames, aliasesAnyType) {}

  llvm::Expected<std::string> print() {
    Names::Scope scope(names);
    if (auto kernel = dyn_cast<gpu::GPUFuncOp>(*function))
      printSignature(kernel);
    else
      printSignature(cast<func::FuncOp>(*function));
    printStatements(function.front());
    if (isa<gpu::GPUFuncOp>(*function) && !language.kernelEnd().empty())
      line(language.kernelEnd());
    for (Value result : function.front().getTerminator()->getOperands())
      line("return " + expressions.of(result).text + ";");
    text += "}\n";
    if (Operation *op = expressions.unsupported())
      return llvm::createStringError("'" + op->getName().getStringRef() +
                                     "' is not part of the device form");
    return std::move(text);
  }

private:
  void printSignature(func::FuncOp linked) {
    auto declare = [&](BlockArgument argument) {
      return expressions.declarator(
          argument, variables.create(names.claim(""), argument).name);
    };
    text += llvm::formatv(
        "{0} {1} {2}({3}) {{\n",
        staysCall(linked) ? language.calledFunctionPrefix()
                          : language.functionPrefix(),
        language.typeName(linked.getResultTypes().front()),
        globalNames.at(linked.getName()),
        llvm::join(llvm::map_to_vector(linked.getArguments(), declare), ", "));
    text += language.shortcutFor(
        linked.getName(),
        llvm::map_to_vector(linked.getArguments(), [&](Value argument) {
          return variables.find(argument)->name;
        }));
  }

  void printSignature(gpu::GPUFuncOp kernel) {
    for (BlockArgument argument : kernel.getArguments()) {
      auto name = kernel.getArgAttrOfType<StringAttr>(argument.getArgNumber(),
                                                      parameter::name);
      variables.create(names.claim(name ? name.getValue() : ""), argument);
    }
    text += language.kernelPrefix(kernel) + kernel.getName().str() + "(";
    RestrictRules restrictRules(kernel);
    SmallVector<Binding> bindings =
        llvm::map_to_vector(kernel.getArguments(), [&](BlockArgument a) {
          return bind(a, restrictRules);
        });
    if (std::optional<Binding> last = language.bindLast())
      bindings.push_back(*last);
    llvm::ListSeparator comma(",");
    for (const Binding &binding : bindings)
      text += StringRef(comma).str() + "\n    " + binding.parameters;
    text += ") {\n";
    for (const Binding &binding : bindings)
      if (!binding.setUp.empty())
        line(binding.setUp);
  }

  Binding bind(BlockArgument argument, RestrictRules &restrictRules) {
    const std::string &name = variables.find(argument)->name;
    if (auto image = dyn_cast<ImageType>(argument.getType()))
      return {language.imageTypeName(image) + " " + name, ""};
    auto pointer = dyn_cast<PointerType>(argument.getType());
    if (!pointer)
      return {expressions.declarator(argument, name), ""};
    return language.bind({pointer, pointsToConst(argument),
                          restrictRules.allowInC(argument), aliasesAnyType,
                          name, names.claim(name + "_offset")});
  }

  void line(const Twine &statement) {
    text += wrap(statement.str(), 2 * depth);
  }

  Variable &declare(Value value, const std::string &initializer = "") {
    Variable &variable =
        variables.create(names.claim(sourceNameOf(value)), value);
    line(expressions.declarator(value, variable.name) +
         (initializer.empty() ? "" : " = ") + initializer + ";");
    return variable;
  }

  auto statementsOf(Block &block) const {
    return llvm::make_filter_range(
        block.without_terminator(),
        [this](Operation &op) { return !variables.isInlined(&op); });
  }

  static bool holdsBarrier(Operation *op) {
    return op->walk([](gpu::BarrierOp) { return WalkResult::interrupt(); })
        .wasInterrupted();
  }

  void startStretch() {
    if (std::string statement = language.stretchStart(); !statement.empty())
      line(statement);
  }

  /// In a kernel with barriers, a driver may treat any loop as one that holds
  /// them.
  bool boundsStretch(Operation *op) const {
    return hasBarriers && (isa<LoopLikeOpInterface>(op) || holdsBarrier(op));
  }

  void printStatements(Block &block) {
    if (block.getParentOp() != function && boundsStretch(block.getParentOp()))
      startStretch();
    for (Operation &op : statementsOf(block)) {
      llvm::TypeSwitch<Operation *>(&op)
          .Case<scf::IfOp, scf::ForOp, scf::WhileOp, AllocOp>(
              [&](auto op) { print(op); })
          .Case([&](ExitOp) {
            line(isa<func::FuncOp>(*function) ? "return 0;"
                                              : language.kernelExit());
          })
          .Case([&](RecordOp op) {
            line("// " + describe(op));
            printPlain(op);
          })
          .Default([&](Operation *op) { printPlain(op); });
      if (boundsStretch(&op))
        startStretch();
    }
  }

  void printPlain(Operation *op) {
    std::string expr = expressions.evaluate(op).text;
    if (op->use_empty())
      return line(expr + ";");
    for (Value result : op->getResults()) {
      if (const Variable *variable = variables.find(result))
        line(variable->name + " = " + expr + ";");
      else
        declare(result, expr);
    }
  }

  void print(AllocOp op) {
    auto type = cast<PointerType>(op.getType());
    Variable &array = variables.create(names.claim(sourceNameOf(op)), op);
    line(language.storageQualifier(type.getSpace()) +
         language.typeName(type.getElementType()) + " " + array.name + "[" +
         Twine(op.getLength()) + "];");
  }

  /// The copies that `block` still has to make, for its yield to reach the
  /// variables of `destinations`.
  Copies planYield(Block &block, ValueRange destinations) {
    Copies copies;
    for (auto [to, from] :
         llvm::zip(destinations, block.getTerminator()->getOperands()))
      copies.push_back({variables.find(to), from});
    for (Copy copy : copies)
      variables.tryToShare(copy.from, *copy.to, block);
    llvm::erase_if(copies, [&](Copy copy) { return isDone(copy); });
    return copies;
  }

  bool isDone(Copy copy) const { return variables.find(copy.from) == copy.to; }

  /// Makes all the copies as if at once.
  void printCopies(Copies pending) {
    llvm::erase_if(pending, [&](Copy copy) { return isDone(copy); });
    SmallVector<std::string> deferred;
    while (!pending.empty()) {
      Copy *next = llvm::find_if(pending, [&](const Copy &copy) {
        return llvm::none_of(pending, [&](const Copy &other) {
          return &other != &copy && variables.reads(other.from, *copy.to);
        });
      });
      if (next != pending.end()) {
        line(next->to->name + " = " + expressions.of(next->from).text + ";");
      } else {
        next = pending.begin();
        std::string staged = names.claim("next_" + next->to->name);
        line(expressions.declarator(next->from, staged) + " = " +
             expressions.of(next->from).text + ";");
        deferred.push_back(next->to->name + " = " + staged + ";");
      }
      pending.erase(next);
    }
    for (const std::string &statement : deferred)
      line(statement);
  }

  void printBody(Block &block, const Copies &copies) {
    Names::Scope scope(names);
    llvm::SaveAndRestore indented(depth, depth + 1);
    printStatements(block);
    printCopies(copies);
  }

  void print(scf::IfOp op) {
    for (Value result : op.getResults())
      if (!variables.find(result))
        declare(result);
    printBranches(op, "if");
    line("}");
  }

  void printBranches(scf::IfOp op, StringRef keyword) {
    auto open = [&](const Expr &condition) {
      line(keyword + " (" + condition.text + ") {");
    };
    Block *first = op.thenBlock();
    Block *second = op.elseBlock();
    Copies firstCopies = planYield(*first, op.getResults());
    if (second && firstCopies.empty() && statementsOf(*first).empty()) {
      open(expressions.negationOf(op.getCondition()));
      return printBody(*second, planYield(*second, op.getResults()));
    }
    open(expressions.of(op.getCondition()));
    printBody(*first, firstCopies);
    if (!second)
      return;

    Copies copies = planYield(*second, op.getResults());
    auto statements = statementsOf(*second);
    if (copies.empty() && statements.empty())
      return;
    if (copies.empty() && llvm::hasSingleElement(statements)) {
      auto nested = dyn_cast<scf::IfOp>(*statements.begin());
      if (nested && llvm::all_of(nested.getResults(), [&](Value result) {
            return variables.find(result);
          }))
        return printBranches(nested, "} else if");
    }
    line("} else {");
    printBody(*second, copies);
  }

  /// Gives each carried value a variable, with its first value in it.
  void printInits(ValueRange carried, ValueRange inits) {
    Copies copies;
    for (auto [value, init] : llvm::zip(carried, inits)) {
      if (Variable *shared = variables.find(value))
        copies.push_back({shared, init});
      else
        declare(value, expressions.of(init).text);
    }
    printCopies(copies);
  }

  void print(scf::ForOp op) {
    auto carried = llvm::zip(op.getRegionIterArgs(), op.getResults());
    for (auto [argument, result] : carried)
      if (Variable *shared = variables.find(result))
        variables.bind(argument, *shared);
    printInits(op.getRegionIterArgs(), op.getInitArgs());

    {
      Names::Scope scope(names);
      Value counter = op.getInductionVar();
      StringRef wish = sourceNameOf(counter);
      const std::string &name =
          variables.create(names.claim(wish.empty() ? "i" : wish), counter)
              .name;
      line("for (" + expressions.declarator(counter, name) + " = " +
           expressions.of(op.getLowerBound()).text + "; " +
           binary({name}, "<", expressions.of(op.getUpperBound())).text + "; " +
           (matchPattern(op.getStep(), m_One())
                ? name + "++"
                : name + " += " + expressions.of(op.getStep()).text) +
           ") {");
      printBody(*op.getBody(),
                planYield(*op.getBody(), op.getRegionIterArgs()));
      line("}");
    }
    for (auto [argument, result] : carried)
      variables.bind(result, *variables.find(argument));
  }

  /// Declares what must outlive one iteration of `op`, or the loop itself.
  void printWhileVariables(scf::WhileOp op) {
    Block &before = *op.getBeforeBody();
    ValueRange forwarded = op.getConditionOp().getArgs();
    for (auto [result, value] : llvm::zip(op.getResults(), forwarded))
      if (Variable *shared = variables.find(result);
          shared && llvm::is_contained(before.getArguments(), value) &&
          !variables.find(value))
        variables.bind(value, *shared);
    printInits(before.getArguments(), op.getInits());

    // A do-while computes its next values before its test.
    for (auto [carried, next] :
         llvm::zip(before.getArguments(), op.getYieldOp().getOperands()))
      if (llvm::is_contained(op.getAfterArguments(), next))
        variables.tryToShare(
            forwarded[cast<BlockArgument>(next).getArgNumber()],
            *variables.find(carried), before);

    for (auto [result, argument, value] :
         llvm::zip(op.getResults(), op.getAfterArguments(), forwarded)) {
      Operation *source = value.getDefiningOp();
      if (value.getParentBlock() != &before ||
          (source && variables.isInlined(source)))
        declare(argument, expressions.of(value).text);
      else if (!result.use_empty() && !variables.find(value))
        declare(value);
    }
  }

  void print(scf::WhileOp op) {
    printWhileVariables(op);
    Block &before = *op.getBeforeBody();
    Block &after = *op.getAfterBody();
    scf::ConditionOp test = op.getConditionOp();
    bool testsFirst = statementsOf(before).empty();
    line("while (" +
         (testsFirst ? expressions.of(test.getCondition()).text : "true") +
         ") {");
    {
      Names::Scope scope(names);
      if (!testsFirst) {
        llvm::SaveAndRestore indented(depth, depth + 1);
        printStatements(before);
        line("if (" + expressions.negationOf(test.getCondition()).text + ")");
        line("  break;");
      }
      for (auto [argument, value] :
           llvm::zip(after.getArguments(), test.getArgs()))
        if (!variables.find(argument))
          variables.bind(argument, *variables.find(value));
      printBody(after, planYield(after, before.getArguments()));
    }
    line("}");

    Copies copies;
    for (auto [result, last] :
         llvm::zip(op.getResults(), after.getArguments())) {
      if (Variable *shared = variables.find(result))
        copies.push_back({shared, last});
      else if (!result.use_empty())
        variables.bind(result, *variables.find(last));
    }
    printCopies(copies);
  }

  FunctionOpInterface function;
  bool hasBarriers = holdsBarrier(function);
  bool aliasesAnyType = mayOverlapAcrossTypes(function);
  Language &language;
  Names &names;
  const llvm::StringMap<std::string> &globalNames;
  Variables variables;
  Expressions expressions;
  std::string text;
  unsigned depth = 1;
};

} // namespace

llvm::Expected<std::string>
printFunction(FunctionOpInterface function, Language &language, Names &names,
              const llvm::StringMap<std::string> &globalNames) {
  return KernelPrinter(function, language, names, globalNames).print();
}

} // namespace mlir::jtg::c
