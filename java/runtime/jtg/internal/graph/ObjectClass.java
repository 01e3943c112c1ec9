package jtg.internal.graph;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jtg.internal.Errors;
import jtg.internal.support.Loaders;
import jtg.internal.values.ManagedBuffer;

/** A class, as the compiler is told of it. There is one for each, so they are compared by identity. */
final class ObjectClass {
    enum Kind { PLAIN, LAMBDA, BOX, ENUM, PRIMITIVES, REFERENCES, COLLECTION, BUFFER }

    private static final ClassValue<ObjectClass> ALL = new ClassValue<>() {
        @Override
        protected ObjectClass computeValue(Class<?> type) {
            return create(type);
        }
    };
    /** A class that outlasts jtg's loader must hold nothing of jtg's. */
    private static final Map<Class<?>, ObjectClass> OF_OUTER_CLASSES = new ConcurrentHashMap<>();
    private static final Member[] NO_MEMBERS = {};

    /** The holder of the arguments and the static fields. */
    static final ObjectClass ROOT = new ObjectClass(Void.class, Kind.PLAIN, "", "", null);
    private static final ObjectClass LIST = collection("ListView");
    private static final ObjectClass OTHER_COLLECTION = collection("CollectionView");
    static final String BUFFER_VIEW = "jtg/internal/device/BufferView";

    final Class<?> type;
    final Kind kind;
    final String name;
    final String view;
    /** Null unless it is a lambda's. */
    final LambdaSite site;
    /** Whether it is part of jtg's own code for streams, or for Spark's batches. */
    final boolean isLibrary;
    final boolean outlastsJtg;
    private volatile Member[] members;

    private ObjectClass(Class<?> type, Kind kind, String name, String view, LambdaSite site) {
        this.type = type;
        this.kind = kind;
        this.name = name;
        this.view = view;
        this.site = site;
        isLibrary = name.startsWith("jtg/internal/") || name.startsWith("jtg/api/Gpu") || name.startsWith("jtg/spark/");
        outlastsJtg = Loaders.outlastsJtg(type);
    }

    private static ObjectClass collection(String view) {
        return new ObjectClass(Object[].class, Kind.COLLECTION, nameOf(Object[].class), "jtg/internal/device/" + view,
                null);
    }

    static ObjectClass of(Class<?> type) {
        ObjectClass known = OF_OUTER_CLASSES.get(type);
        return known != null ? known : !Loaders.outlastsJtg(type) ? ALL.get(type)
                : OF_OUTER_CLASSES.computeIfAbsent(type, ObjectClass::create);
    }

    private static ObjectClass create(Class<?> type) {
        if (LambdaSite.isLambda(type)) {
            LambdaSite site = LambdaSite.of(type);
            return new ObjectClass(type, Kind.LAMBDA, site.className(), "", site);
        }
        if (isOfJdk(type) && Collection.class.isAssignableFrom(type)) {
            return List.class.isAssignableFrom(type) ? LIST : OTHER_COLLECTION;
        }
        Kind kind = type.isArray() ? type.getComponentType().isPrimitive() ? Kind.PRIMITIVES : Kind.REFERENCES
                : Enum.class.isAssignableFrom(type) ? Kind.ENUM
                : ManagedBuffer.class.isAssignableFrom(type) ? Kind.BUFFER
                : isOfJdk(type) && MethodType.methodType(type).hasWrappers() ? Kind.BOX
                : Kind.PLAIN;
        return new ObjectClass(type, kind, nameOf(type), "", null);
    }

    static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    static String nameOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    boolean holdsReferences() {
        return kind == Kind.REFERENCES || kind == Kind.COLLECTION;
    }

    boolean isArray() {
        return kind == Kind.PRIMITIVES || holdsReferences();
    }

    /** The instance fields that a kernel could use. */
    Member[] members() {
        if (members == null) {
            members = listMembers().toArray(NO_MEMBERS);
        }
        return members;
    }

    private List<Member> listMembers() {
        List<Member> found = new ArrayList<>();
        if (kind == Kind.BOX) {
            found.add(new Member(name + ".value", MethodType.methodType(type).unwrap().returnType(), null));
        } else if (kind == Kind.LAMBDA) {
            for (Field field : LambdaSite.fieldsOf(type)) {
                found.add(new Member(name + ".captured" + (found.size() + 1), field.getType(), field));
            }
        } else {
            for (Class<?> owner = type; !isArray() && !isOfJdk(owner); owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        found.add(Member.of(field));
                    }
                }
            }
        }
        return found;
    }

    Member member(String key) {
        for (Member member : members()) {
            if (member.key.equals(key)) {
                return member;
            }
        }
        throw Errors.changed(key);
    }
}
