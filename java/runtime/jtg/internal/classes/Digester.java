package jtg.internal.classes;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jtg.internal.asm.ConstantDynamic;
import jtg.internal.asm.Handle;
import jtg.internal.asm.Opcodes;
import jtg.internal.asm.Type;
import jtg.internal.asm.tree.AbstractInsnNode;
import jtg.internal.asm.tree.AnnotationNode;
import jtg.internal.asm.tree.ClassNode;
import jtg.internal.asm.tree.FieldInsnNode;
import jtg.internal.asm.tree.FieldNode;
import jtg.internal.asm.tree.IincInsnNode;
import jtg.internal.asm.tree.IntInsnNode;
import jtg.internal.asm.tree.InvokeDynamicInsnNode;
import jtg.internal.asm.tree.LdcInsnNode;
import jtg.internal.asm.tree.MethodInsnNode;
import jtg.internal.asm.tree.MethodNode;
import jtg.internal.asm.tree.MultiANewArrayInsnNode;
import jtg.internal.asm.tree.TryCatchBlockNode;
import jtg.internal.asm.tree.TypeInsnNode;
import jtg.internal.asm.tree.VarInsnNode;

/**
 * Takes the digest of one part of a class. It leaves out all that a tool can change without changing the meaning: the
 * order of the pool, of methods and of basic blocks, the numbers of variables and lambdas, frames, debug tables,
 * annotations other than jtg's, and what JaCoCo adds. Bundles hold these digests, so a change to what is hashed needs
 * a new {@link ClassDigests} version.
 */
final class Digester {
    /** 2^64 over the golden ratio. The hash is meant to notice accidents, and to be cheap in a cold JVM. */
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int CLASS_FLAGS = Modifier.FINAL | Modifier.INTERFACE | Modifier.ABSTRACT | Opcodes.ACC_ENUM;
    private static final int MEMBER_FLAGS = Modifier.PUBLIC | Modifier.PRIVATE | Modifier.PROTECTED | Modifier.STATIC
            | Modifier.FINAL | Modifier.SYNCHRONIZED | Modifier.NATIVE | Modifier.ABSTRACT;
    /** Ends a list. */
    private static final int END = -1;
    /** Replaces the opcode of every instruction that pushes a number. The number's tag is added to it. */
    private static final int PUSH = 256;

    // The tags that constants have in a class file (JVMS 4.4) tell their kinds apart in the hash too.
    private static final int INTEGER = 3;
    private static final int FLOAT = 4;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int METHOD_HANDLE = 15;
    private static final int METHOD_TYPE = 16;
    private static final int DYNAMIC = 17;
    private static final int INVOKE_DYNAMIC = 18;
    /** The tags of an annotation's primitive values (JVMS 4.7.16.1). */
    private static final Map<Class<?>, Character> PRIMITIVE_TAGS = Map.of(Boolean.class, 'Z', Byte.class, 'B',
            Character.class, 'C', Short.class, 'S', Integer.class, 'I', Long.class, 'J', Float.class, 'F',
            Double.class, 'D');

    private final ClassNode type;
    private final Map<String, Integer> classes = new LinkedHashMap<>();
    private final Map<String, Integer> strings = new LinkedHashMap<>();
    private final Map<String, Integer> lambdas = new HashMap<>();
    private long hash = 1;

    Digester(ClassNode type) {
        this.type = type;
    }

    /** The keys of the lambdas whose bodies went into the digest with the code that makes them. */
    Set<String> lambdas() {
        return lambdas.keySet();
    }

    /** The class's kind, supertypes and instance fields. */
    Digest ofClass() {
        add(type.access & CLASS_FLAGS);
        addClass(type.superName);
        for (String supertype : type.interfaces) {
            addClass(supertype);
        }
        add(END);
        addAnnotations(Members.join(type.visibleAnnotations, type.invisibleAnnotations), END);
        for (FieldNode field : type.fields) {
            if (!Modifier.isStatic(field.access)) {
                addField(field);
            }
        }
        return finish();
    }

    /** All of the members that have one key: none, one, or overloads whose types differ only in their packages. */
    Digest ofMembers(String key, boolean withCode) {
        for (FieldNode field : Members.fieldsWith(type, key)) {
            addField(field);
        }
        List<MethodNode> methods = Members.methodsWith(type, key);
        if (methods.size() > 1) {
            methods.sort(Comparator.comparingLong((MethodNode method) -> hashOf(method, withCode))
                    .thenComparing(method -> method.desc));
        }
        for (MethodNode method : methods) {
            addMethod(method, withCode);
        }
        return finish();
    }

    private long hashOf(MethodNode method, boolean withCode) {
        Digester alone = new Digester(type);
        alone.addMethod(method, withCode);
        return alone.hash;
    }

    private Digest finish() {
        return new Digest(hash, List.copyOf(classes.keySet()), List.copyOf(strings.keySet()));
    }

    private void add(long number) {
        long mixed = (hash ^ number) * MULTIPLIER;
        mixed = (mixed ^ mixed >>> Integer.SIZE) * MULTIPLIER;
        hash = (mixed ^ mixed >>> Integer.SIZE) + 1;
    }

    private void add(String text) {
        add(text.length());
        for (int i = 0; i < text.length(); i++) {
            add(text.charAt(i));
        }
    }

    /** Numbers things in the order in which they are first met. */
    private static <T> int placeOf(T item, Map<T, Integer> places) {
        Integer known = places.putIfAbsent(item, places.size());
        return known == null ? places.size() - 1 : known;
    }

    private String spell(String className) {
        return Names.isFixed(className) ? className : Integer.toString(placeOf(className, classes));
    }

    /** Null means no class. */
    private void addClass(String name) {
        add(name == null ? "" : name.startsWith("[") ? Names.replaceClasses(name, this::spell) : spell(name));
    }

    private void addDescriptor(String descriptor) {
        add(Names.replaceClasses(descriptor, this::spell));
    }

    private void addField(FieldNode field) {
        addDeclaration(field.access, field.name, field.desc);
        addAnnotations(Members.join(field.visibleAnnotations, field.invisibleAnnotations), END);
        if (field.value != null) {
            addConstant(field.value);
        }
        add(END);
    }

    private void addMethod(MethodNode method, boolean withCode) {
        if (isEmptyInitializer(method)) {
            return; // JaCoCo gives one to each interface.
        }
        addDeclaration(method.access, method.name, method.desc);
        addAnnotations(Members.join(method.visibleAnnotations, method.invisibleAnnotations), END);
        addParameterAnnotations(method.visibleParameterAnnotations);
        addParameterAnnotations(method.invisibleParameterAnnotations);
        add(END);
        if (withCode && Members.hasCode(method)) {
            addCode(method);
        }
    }

    private static boolean isEmptyInitializer(MethodNode method) {
        AbstractInsnNode entry = method.name.equals("<clinit>") ? new FlowGraph(method).entry() : null;
        return entry != null && entry.getOpcode() == Opcodes.RETURN;
    }

    private void addDeclaration(int access, String name, String descriptor) {
        add(access & MEMBER_FLAGS);
        add(name);
        addDescriptor(descriptor);
    }

    private void addParameterAnnotations(List<AnnotationNode>[] byParameter) {
        for (int i = 0; byParameter != null && i < byParameter.length; i++) {
            addAnnotations(Members.orEmpty(byParameter[i]), i);
        }
    }

    private void addAnnotations(List<AnnotationNode> annotations, int parameter) {
        for (AnnotationNode annotation : annotations) {
            if (annotation.desc.startsWith("Ljtg/api/annotations/")) {
                add(parameter);
                addAnnotation(annotation);
            }
        }
    }

    private void addAnnotation(AnnotationNode annotation) {
        addDescriptor(annotation.desc);
        List<Object> namesAndValues = Members.orEmpty(annotation.values);
        for (int i = 0; i < namesAndValues.size(); i += 2) {
            add((String) namesAndValues.get(i));
            addElementValue(namesAndValues.get(i + 1));
        }
        add(END);
    }

    private void addElementValue(Object value) {
        if (value instanceof AnnotationNode nested) {
            add('@');
            addAnnotation(nested);
        } else if (value instanceof List<?> array) {
            add('[');
            for (Object element : array) {
                addElementValue(element);
            }
            add(END);
        } else if (value instanceof String[] enumConstant) {
            add('e');
            addDescriptor(enumConstant[0]);
            add(enumConstant[1]);
        } else if (value instanceof Type literal) {
            add('c');
            addDescriptor(literal.getDescriptor());
        } else if (value instanceof String text) {
            add('s');
            add(placeOf(text, strings));
        } else {
            add(PRIMITIVE_TAGS.get(value.getClass()));
            addConstant(value instanceof Boolean flag ? (Object) (flag ? 1 : 0)
                    : value instanceof Character letter ? (Object) (int) letter : value);
        }
    }

    private static int tagOf(Number number) {
        return number instanceof Float ? FLOAT : number instanceof Long ? LONG
                : number instanceof Double ? DOUBLE : INTEGER;
    }

    private static long bitsOf(Number number) {
        return number instanceof Float single ? Float.floatToRawIntBits(single)
                : number instanceof Double wide ? Double.doubleToRawLongBits(wide) : number.longValue();
    }

    private void addConstant(Object constant) {
        if (constant instanceof Number number) {
            add(tagOf(number));
            add(bitsOf(number));
        } else if (constant instanceof String text) {
            add(STRING);
            add(placeOf(text, strings));
        } else if (constant instanceof Type methodType && methodType.getSort() == Type.METHOD) {
            add(METHOD_TYPE);
            addDescriptor(methodType.getDescriptor());
        } else if (constant instanceof Type literal) {
            add(CLASS);
            addClass(literal.getInternalName());
        } else if (constant instanceof Handle handle) {
            addHandle(handle);
        } else {
            ConstantDynamic dynamic = (ConstantDynamic) constant;
            addReference(DYNAMIC, null, dynamic.getName(), dynamic.getDescriptor());
            addHandle(dynamic.getBootstrapMethod());
            for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
                addConstant(dynamic.getBootstrapMethodArgument(i));
            }
            add(END);
        }
    }

    private void addReference(int tag, String owner, String name, String descriptor) {
        add(tag);
        addClass(owner);
        add(name);
        addDescriptor(descriptor);
    }

    /** A lambda goes by its body, since its name has a number that any other lambda of the class can shift. */
    private void addHandle(Handle handle) {
        add(METHOD_HANDLE);
        add(handle.getTag());
        if (handle.getOwner().equals(type.name)) {
            for (MethodNode method : type.methods) {
                if (Members.isLambda(method) && method.name.equals(handle.getName())
                        && method.desc.equals(handle.getDesc())) {
                    addLambda(method);
                    return;
                }
            }
        }
        int tag = handle.getTag() <= Opcodes.H_PUTSTATIC ? FIELD : handle.isInterface() ? INTERFACE_METHOD : METHOD;
        addReference(tag, handle.getOwner(), handle.getName(), handle.getDesc());
    }

    private void addLambda(MethodNode method) {
        String key = Names.keyOf(method.name, method.desc);
        boolean isNew = !lambdas.containsKey(key);
        add(placeOf(key, lambdas));
        if (isNew) {
            addDescriptor(method.desc);
            addCode(method);
        }
    }

    /** Walks the flow graph, and numbers instructions and variables as it meets them. */
    private void addCode(MethodNode method) {
        Map<Integer, Integer> variables = new HashMap<>();
        int parameterSlots = slotsWithReceiver(method.desc) - (Modifier.isStatic(method.access) ? 1 : 0);
        for (int slot = 0; slot < parameterSlots; slot++) {
            placeOf(slot, variables);
        }
        FlowGraph graph = new FlowGraph(method);
        List<AbstractInsnNode> reached = new ArrayList<>();
        Map<AbstractInsnNode, Integer> places = new HashMap<>();
        addTarget(graph.entry(), places, reached);
        for (int i = 0; i < reached.size(); i++) {
            AbstractInsnNode instruction = reached.get(i);
            addInstruction(instruction, variables);
            List<AbstractInsnNode> successors = graph.successorsOf(instruction);
            for (AbstractInsnNode successor : successors) {
                addTarget(successor, places, reached);
            }
            for (Map.Entry<Integer, AbstractInsnNode> each : graph.casesOf(instruction).entrySet()) {
                if (each.getValue() != successors.get(0)) {
                    add(each.getKey());
                    addTarget(each.getValue(), places, reached);
                }
            }
            for (TryCatchBlockNode handler : graph.handlersOf(instruction)) {
                addClass(handler.type);
                addTarget(graph.follow(handler.handler), places, reached);
            }
            add(END);
        }
    }

    private void addTarget(
            AbstractInsnNode target, Map<AbstractInsnNode, Integer> places, List<AbstractInsnNode> reached) {
        if (target != null && !places.containsKey(target)) {
            reached.add(target);
        }
        add(target == null ? END : placeOf(target, places));
    }

    /** Adds the opcode, the variable, the immediate operand, and then the constant if there is one. */
    private void addInstruction(AbstractInsnNode instruction, Map<Integer, Integer> variables) {
        Number pushed = Instructions.numberPushedBy(instruction);
        add(pushed == null ? Instructions.canonicalOpcode(instruction) : PUSH + tagOf(pushed));
        add(instruction instanceof VarInsnNode access ? placeOf(access.var, variables)
                : instruction instanceof IincInsnNode increment ? placeOf(increment.var, variables) : END);
        add(pushed == null ? immediateOf(instruction) : bitsOf(pushed));
        if (instruction instanceof LdcInsnNode push && pushed == null) {
            addConstant(push.cst);
        } else if (instruction instanceof TypeInsnNode typed) {
            addConstant(Type.getObjectType(typed.desc));
        } else if (instruction instanceof MultiANewArrayInsnNode allocation) {
            addConstant(Type.getObjectType(allocation.desc));
        } else if (instruction instanceof FieldInsnNode access) {
            addReference(FIELD, access.owner, access.name, access.desc);
        } else if (instruction instanceof MethodInsnNode call) {
            addReference(call.itf ? INTERFACE_METHOD : METHOD, call.owner, call.name, call.desc);
        } else if (instruction instanceof InvokeDynamicInsnNode call) {
            addReference(INVOKE_DYNAMIC, null, call.name, call.desc);
            addHandle(call.bsm);
            for (Object argument : call.bsmArgs) {
                addConstant(argument);
            }
            add(END);
        }
    }

    private static int immediateOf(AbstractInsnNode instruction) {
        return switch (instruction.getOpcode()) {
            case Opcodes.IINC -> ((IincInsnNode) instruction).incr;
            case Opcodes.NEWARRAY -> ((IntInsnNode) instruction).operand;
            case Opcodes.MULTIANEWARRAY -> ((MultiANewArrayInsnNode) instruction).dims;
            case Opcodes.INVOKEINTERFACE -> slotsWithReceiver(((MethodInsnNode) instruction).desc) << Byte.SIZE;
            default -> 0;
        };
    }

    /** The local variables that the arguments of an instance method take. */
    private static int slotsWithReceiver(String descriptor) {
        return Type.getArgumentsAndReturnSizes(descriptor) >> 2;
    }
}
