#include "lib/import/statics/Exposure.h"

#include "lib/import/program/Fold.h"
#include "lib/import/program/Shapes.h"
#include "lib/import/statics/Statics.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg::importer {

static constexpr unsigned maxCallsFollowed = 32;

static Depth plus(Depth depth, Depth more) {
  return depth == beyondReach || more == beyondReach
             ? beyondReach
             : std::min(depth + more, beyondReach - 1);
}

static bool names(const MemberName &name,
                  const classfile::Declaration &member) {
  return name.name == member.name && name.descriptor == member.descriptor;
}

static bool hasHandleTo(const ClassFile &file, const Method &method) {
  return llvm::any_of(file.constants, [&](const classfile::Constant &constant) {
    return constant.tag == classfile::Constant::MethodHandle &&
           names(constant.member, method);
  });
}

static bool calls(const Body &body, const Method &method) {
  return llvm::any_of(body.code.instructions, [&](const Instruction &each) {
    return each.isInvoke() && names(each.member, method);
  });
}

/// Whether the JDK only reads the array that this call is given.
static bool onlyReadsArray(const Instruction &call) {
  return isArrayClone(call) ||
         (call.member.owner == "java/util/Arrays" &&
          llvm::is_contained({"toString", "equals", "hashCode", "binarySearch",
                              "mismatch", "compare", "stream"},
                             call.member.name));
}

/// Finds the least depth of every variable and stack entry of one method.
class Exposure::Follower {
public:
  Follower(Exposure &exposure, const Body &body, Source source)
      : exposure(exposure), body(body), source(source),
        frames(body.code.instructions.size()) {}

  Effect run(std::optional<unsigned> local = {}) {
    Frame start(body.code.localCount, beyondReach);
    if (local)
      start[*local] = 0;
    reach(0, start);
    while (!pending.empty() && effect.exposed != 0) {
      unsigned position = pending.extract(pending.begin()).value();
      Frame frame = *frames[position];
      for (const Method::Handler &handler : body.code.handlers)
        if (handler.start <= position && position < handler.end) {
          Frame caught(ArrayRef(frame).take_front(body.code.localCount));
          caught.push_back(beyondReach);
          reach(handler.target, caught);
        }
      step(body.code.instructions[position], frame);
      for (unsigned next : body.code.successors(position))
        reach(next, frame);
    }
    return effect;
  }

private:
  /// The locals, and then the stack.
  using Frame = SmallVector<Depth, 16>;

  void reach(unsigned position, const Frame &frame) {
    std::optional<Frame> &known = frames[position];
    if (!known) {
      known = frame;
      pending.insert(position);
    }
    for (auto [least, depth] : llvm::zip(*known, frame))
      if (depth < least) {
        least = depth;
        pending.insert(position);
      }
  }

  void expose(Depth depth) { effect.exposed = std::min(effect.exposed, depth); }

  void step(const Instruction &instruction, Frame &frame) {
    Frame operands(ArrayRef(frame).take_back(instruction.pops.size()));
    frame.pop_back_n(operands.size());
    Depth result = beyondReach;
    switch (instruction.op) {
    case Op::Load:
      result = frame[instruction.index];
      break;
    case Op::Store:
      frame[instruction.index] = operands[0];
      break;
    case Op::Shuffle:
      for (unsigned operand : instruction.order)
        frame.push_back(operands[operand]);
      break;
    case Op::CheckCast:
      result = operands[0];
      break;
    case Op::ArrayLoad:
    case Op::GetField:
      result = plus(operands[0], 1);
      break;
    case Op::Return:
      for (Depth depth : operands)
        effect.returned = std::min(effect.returned, depth);
      break;
    case Op::ArrayLength:
    case Op::InstanceOf:
    case Op::If:
    case Op::Monitor:
      break;
    default:
      for (auto [argument, depth] : llvm::enumerate(operands)) {
        if (depth == beyondReach)
          continue;
        Effect inner = instruction.isInvoke() ? pass(instruction, argument)
                                              : Effect{.exposed = 0};
        expose(plus(depth, inner.exposed));
        result = std::min(result, plus(depth, inner.returned));
      }
    }
    if (instruction.push == Kind::Reference)
      frame.push_back(std::min(result, source(body.method, instruction)));
    else if (instruction.push != Kind::Void)
      frame.push_back(beyondReach);
  }

  Effect pass(const Instruction &call, unsigned argument) {
    if (onlyReadsArray(call))
      return {.exposed = 1};
    Program &program = exposure.program;
    if (call.op == Op::InvokeDynamic)
      return {.exposed = 0};
    Found<Method> callee =
        program.resolveCall(body.method, call, call.member.owner);
    if (!callee)
      return {.exposed = 0};
    Found<Class> receiver = program.findClass(call.member.owner);
    bool mayBeOverridden = call.op == Op::InvokeVirtual &&
                           !callee->is(Method::Private) &&
                           !callee->is(Method::Final) &&
                           !(receiver && receiver->file->is(ClassFile::Final));
    return mayBeOverridden ? Effect{.exposed = 0}
                           : exposure.effectOf(*callee, argument);
  }

  Exposure &exposure;
  const Body &body;
  Source source;
  std::vector<std::optional<Frame>> frames;
  std::set<unsigned> pending;
  Effect effect;
};

Exposure::Effect Exposure::effectOf(const Method &method, unsigned argument) {
  // A method that calls itself meets this entry.
  auto [known, isNew] =
      effects.try_emplace({&method, argument}, Effect{.exposed = 0});
  if (!isNew || callDepth == maxCallsFollowed || Builtin::find(method))
    return known->second;
  Found<Body> body = program.bodyOf(method);
  if (!body)
    return known->second;
  unsigned receivers = method.is(Method::Static) ? 0 : 1;
  unsigned local = std::min(argument, receivers);
  for (StringRef type :
       ArrayRef(method.signature.parameters).take_front(argument - local))
    local += widthOf(kindOf(type));
  llvm::SaveAndRestore depth(callDepth, callDepth + 1);
  auto nothing = [](const Method &, const Instruction &) {
    return beyondReach;
  };
  return known->second = Follower(*this, *body, nothing).run(local);
}

const Exposure::Bodies &Exposure::laterCodeOf(const ClassFile &type) {
  auto [known, isNew] = laterCode.try_emplace(&type);
  if (!isNew)
    return known->second;
  SmallVector<const ClassFile *> nest = {&type};
  if (!type.nestHost.empty()) {
    Found<Class> host = program.findClass(type.nestHost);
    if (!host)
      return known->second;
    nest = {host->file.get()};
  }
  for (StringRef name : nest[0]->nestMembers) {
    Found<Class> member = program.findClass(name);
    if (!member)
      return known->second;
    nest.push_back(member->file.get());
  }

  // The interpreter sees the initialiser, and the helpers that only it calls.
  std::vector<const Body *> later;
  std::vector<const Body *> helpers;
  for (const ClassFile *file : nest)
    for (const Method &method : file->methods) {
      if (method.is(Method::Abstract) || method.is(Method::Native) ||
          (file == &type && method.name == initializerName))
        continue;
      Found<Body> body = program.scanBodyOf(method);
      if (!body)
        return known->second;
      bool isHelper = file == &type && method.is(Method::Private) &&
                      method.is(Method::Static) &&
                      !findAnnotation(method.annotations, "GPU") &&
                      llvm::none_of(nest, [&](const ClassFile *user) {
                        return hasHandleTo(*user, method);
                      });
      (isHelper ? helpers : later).push_back(&*body);
    }
  for (size_t done = 0; done < later.size(); ++done)
    llvm::erase_if(helpers, [&, caller = later[done]](const Body *helper) {
      if (!calls(*caller, helper->method))
        return false;
      later.push_back(helper);
      return true;
    });
  return known->second = std::move(later);
}

Depth Exposure::followInNest(const ClassFile &type, Source source,
                             DenseSet<const Method *> &returning) {
  const Bodies &bodies = laterCodeOf(type);
  if (!bodies)
    return 0;
  Depth exposed = beyondReach;
  for (const Body *body : *bodies) {
    const Method &method = body->method;
    if (llvm::all_of(body->code.instructions, [&](const Instruction &each) {
          return source(method, each) == beyondReach;
        }))
      continue;
    Effect effect = Follower(*this, *body, source).run();
    exposed = std::min(exposed, effect.exposed);
    if (effect.returned == beyondReach)
      continue;
    // All that can call a private method is in the nest too.
    bool callersAreKnown =
        method.is(Method::Private) && returning.insert(&method).second &&
        llvm::none_of(*bodies,
                      [&](const Body *user) {
                        return hasHandleTo(*user->method.owner, method);
                      }) &&
        !hasHandleTo(type, method);
    auto result = [&](const Method &, const Instruction &call) {
      return call.isInvoke() && names(call.member, method) ? effect.returned
                                                           : beyondReach;
    };
    exposed = std::min(exposed, callersAreKnown
                                    ? followInNest(type, result, returning)
                                    : effect.returned);
  }
  return exposed;
}

/// No source code can name the table of a switch on an enum, and jtg's own
/// classes change none of their tables.
static bool isOutOfReach(const Class &owner, const Field &field) {
  return field.is(Field::Static) &&
         (owner.isLibrary || field.name.starts_with("$SwitchMap$") ||
          field.name.starts_with("$EnumSwitchMapping$"));
}

Depth Exposure::depthOf(const Field &field) {
  if (auto known = depths.find(&field); known != depths.end())
    return known->second;
  const Class &owner = program.classOf(field);
  auto read = [&](const Method &, const Instruction &each) -> Depth {
    bool reads = each.op == Op::GetStatic || each.op == Op::GetField;
    return reads && names(each.member, field) ? 0 : beyondReach;
  };
  DenseSet<const Method *> returning;
  Depth depth = 0;
  if (isOutOfReach(owner, field))
    depth = beyondReach;
  else if (field.is(Field::Private) || isLambda(owner))
    depth = followInNest(*field.owner, read, returning);
  return depths[&field] = depth;
}

bool Exposure::isAssignedLater(const Field &field) {
  if (field.is(Field::Final) || !field.is(Field::Private))
    return !field.is(Field::Final);
  const Bodies &bodies = laterCodeOf(*field.owner);
  return !bodies || llvm::any_of(*bodies, [&](const Body *body) {
    return llvm::any_of(body->code.instructions, [&](const Instruction &each) {
      return each.op == Op::PutStatic && names(each.member, field);
    });
  });
}

} // namespace mlir::jtg::importer
