package jtg.internal.device;

import java.util.function.Consumer;
import jtg.api.GPU;
import jtg.api.IntBiConsumer;
import jtg.api.IntTriConsumer;

/** The tasks with one work-item for each element. */
public final class Maps {
    private Maps() {}

    /** Passes each element on. */
    public record ForEach<T>(Source<T> source, Consumer<T> action) implements Runnable {
        @Override
        public void run() {
            T value = source.at(GPU.get_global_id(0));
            if (value != null) {
                action.accept(value);
            }
        }
    }

    /** Passes on each point of a plane. */
    public record ForEachPoint(IntBiConsumer action) implements Runnable {
        @Override
        public void run() {
            action.accept(GPU.get_global_id(0), GPU.get_global_id(1));
        }
    }

    /** Passes on each point of a box. */
    public record ForEachInBox(IntTriConsumer action) implements Runnable {
        @Override
        public void run() {
            action.accept(GPU.get_global_id(0), GPU.get_global_id(1), GPU.get_global_id(2));
        }
    }

    /** Fills an array from its start. Without an offset, the runtime can tell that it need not be uploaded. */
    public record Fill<T>(Source<T> source, NumberType<T> type, Object data) implements Runnable {
        @Override
        public void run() {
            int index = GPU.get_global_id(0);
            type.set(data, index, source.at(index));
        }
    }

    /** Fills a part of an array. */
    public record Copy<T>(Source<T> source, Column<T> target) implements Runnable {
        @Override
        public void run() {
            int index = GPU.get_global_id(0);
            target.set(index, source.at(index));
        }
    }
}
