package jtg.internal.device;

import java.util.List;
import java.util.NoSuchElementException;

/** The same for a list. */
abstract class ListView extends CollectionView implements List<Object> {
    @Override
    public Object get(int index) {
        return elements[index];
    }

    public Object getFirst() {
        return iterator().next();
    }

    public Object getLast() {
        if (isEmpty()) {
            throw new NoSuchElementException();
        }
        return elements[elements.length - 1];
    }
}
