package terrain;

import java.util.List;

/** A number at each point of a plane, made of simpler fields. This is ordinary Java, which knows nothing of jtg. */
interface Field {
    float at(float x, float y);

    /** Fields that are laid over each other. */
    record Sum(List<Field> terms) implements Field {
        @Override
        public float at(float x, float y) {
            float sum = 0;
            for (Field term : terms) {
                sum += term.at(x, y);
            }
            return sum;
        }
    }

    /** The same with finer detail and less height. */
    record Octave(Field field, float frequency) implements Field {
        @Override
        public float at(float x, float y) {
            return field.at(x * frequency, y * frequency) / frequency;
        }
    }

    /** Crests where another field crosses zero. */
    record Ridges(Field field, float height) implements Field {
        @Override
        public float at(float x, float y) {
            return height - Math.abs(field.at(x, y));
        }
    }

    /** A field whose points are pushed aside by another. */
    record Warp(Field field, Field push, float strength) implements Field {
        @Override
        public float at(float x, float y) {
            float shift = strength * push.at(x, y);
            return field.at(x + shift, y - shift);
        }
    }
}
