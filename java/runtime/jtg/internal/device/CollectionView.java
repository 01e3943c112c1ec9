package jtg.internal.device;

import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;

/** What a kernel sees in place of a collection of the JDK's. The compiler makes it, and gives it the elements. */
abstract class CollectionView implements Collection<Object> {
    final Object[] elements = null;

    @Override
    public int size() {
        return elements.length;
    }

    @Override
    public boolean isEmpty() {
        return elements.length == 0;
    }

    @Override
    public Iterator<Object> iterator() {
        return new Cursor(elements);
    }

    @Override
    public void forEach(Consumer<? super Object> action) {
        for (Object element : elements) {
            action.accept(element);
        }
    }

    private static final class Cursor implements Iterator<Object> {
        private final Object[] elements;
        private int next;

        Cursor(Object[] elements) {
            this.elements = elements;
        }

        @Override
        public boolean hasNext() {
            return next < elements.length;
        }

        @Override
        public Object next() {
            if (next >= elements.length) {
                throw new NoSuchElementException();
            }
            return elements[next++];
        }
    }
}
