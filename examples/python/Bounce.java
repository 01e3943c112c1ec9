import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;

/** Balls that fall and bounce, for bounce.py. */
public final class Bounce {
    private Bounce() {}

    public record Ball(float height, float speed) {}

    @jtg.api.annotations.GPU
    public static void step(float seconds, @GPUGlobal Ball[] balls) {
        int i = GPU.get_global_id(0);
        float speed = balls[i].speed() - 9.81f * seconds;
        float height = balls[i].height() + speed * seconds;
        balls[i] = height < 0 ? new Ball(-height, -0.8f * speed) : new Ball(height, speed);
    }
}
