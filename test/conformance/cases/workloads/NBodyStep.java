// One all-pairs gravity step. Positions and velocities are packed as x, y, z per body.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class NBodyStep {
    private static final float SOFTENING_SQUARED = 0.01f;

    @Launch(global = 128, args = """
            bodies = 120; dt = 0.015625; mass = random 120 0.5 2; position = random 360 -10 10;
            velocity = random 360 -1 1; nextPosition = zeros 360""")
    @jtg.api.annotations.GPU
    public static void kernel(int bodies, float dt, @GPUGlobal float[] mass, @GPUGlobal float[] position,
                              @GPUGlobal float[] velocity, @GPUGlobal float[] nextPosition) {
        int self = GPU.get_global_id(0);
        if (self >= bodies) {
            return;
        }
        float[] here = {position[3 * self], position[3 * self + 1], position[3 * self + 2]};
        float[] acceleration = new float[3];
        for (int other = 0; other < bodies; other++) {
            float dx = position[3 * other] - here[0];
            float dy = position[3 * other + 1] - here[1];
            float dz = position[3 * other + 2] - here[2];
            float inverse = 1 / (float) Math.sqrt(dx * dx + dy * dy + dz * dz + SOFTENING_SQUARED);
            float pull = mass[other] * inverse * inverse * inverse;
            acceleration[0] += pull * dx;
            acceleration[1] += pull * dy;
            acceleration[2] += pull * dz;
        }
        for (int axis = 0; axis < here.length; axis++) {
            velocity[3 * self + axis] += acceleration[axis] * dt;
            nextPosition[3 * self + axis] = here[axis] + velocity[3 * self + axis] * dt;
        }
    }
}
