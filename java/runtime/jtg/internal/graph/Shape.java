package jtg.internal.graph;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jtg.internal.support.Message;

/** All that a compiled kernel depends on, besides its classes. */
final class Shape {
    final Class<?> owner;
    final String format;
    /** Of its classes, one whose loader is the first that could be unloaded. */
    final ObjectClass anchor;
    /** Numbers, texts and classes, in the order that the compiler reads them in. */
    private final List<Object> words;
    private final int hash;

    Shape(Class<?> owner, String format, List<Object> words, ObjectClass anchor) {
        this.owner = owner;
        this.format = format;
        this.words = words;
        this.anchor = anchor;
        hash = words.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Shape shape && owner == shape.owner && format.equals(shape.format)
                && words.equals(shape.words);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** For a lambda, the class that holds its code. */
    Set<Class<?>> classes() {
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (Object word : words) {
            if (word instanceof ObjectClass type && !type.isArray()) {
                classes.add(type.site == null ? type.type : type.site.host());
            }
        }
        classes.add(owner);
        return classes;
    }

    byte[] toBytes() {
        Message.Writer out = new Message.Writer();
        for (Object word : words) {
            if (word instanceof ObjectClass type) {
                LambdaSite site = type.site == null ? new LambdaSite(null, List.of(), List.of(), List.of()) : type.site;
                out.text(type.name).texts(site.interfaces()).texts(site.captured()).texts(site.mentioned());
            } else if (word instanceof String text) {
                out.text(text);
            } else {
                out.number((Integer) word);
            }
        }
        return out.toBytes();
    }
}
