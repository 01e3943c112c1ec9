// Ray tracer for spheres with one directional light, shadows and mirror bounces; writes RGB pixels.
// Each sphere is eight floats: centre, radius, colour and reflectivity.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class RaySpheres {
    private record Vec3(float x, float y, float z) {
        static final Vec3 ZERO = new Vec3(0, 0, 0);

        static Vec3 load(float[] data, int offset) {
            return new Vec3(data[offset], data[offset + 1], data[offset + 2]);
        }

        Vec3 plus(Vec3 other) {
            return new Vec3(x + other.x, y + other.y, z + other.z);
        }

        Vec3 minus(Vec3 other) {
            return new Vec3(x - other.x, y - other.y, z - other.z);
        }

        Vec3 times(float factor) {
            return new Vec3(x * factor, y * factor, z * factor);
        }

        float dot(Vec3 other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Vec3 normalized() {
            return times(1 / (float) Math.sqrt(dot(this)));
        }
    }

    private record Ray(Vec3 origin, Vec3 direction) {
        Vec3 at(float distance) {
            return origin.plus(direction.times(distance));
        }
    }

    private record Sphere(Vec3 center, float radius, Vec3 color, float reflectivity) {
        static Sphere load(float[] scene, int index) {
            int base = 8 * index;
            return new Sphere(Vec3.load(scene, base), scene[base + 3], Vec3.load(scene, base + 4), scene[base + 7]);
        }

        float distanceAlong(Ray ray) {
            Vec3 toCenter = center.minus(ray.origin());
            float closest = toCenter.dot(ray.direction());
            float discriminant = closest * closest - toCenter.dot(toCenter) + radius * radius;
            return discriminant < 0 ? Float.POSITIVE_INFINITY : closest - (float) Math.sqrt(discriminant);
        }
    }

    private static final float MIN_DISTANCE = 1e-3f;
    private static final float AMBIENT = 0.15f;
    private static final Vec3 SKY = new Vec3(0.4f, 0.6f, 0.9f);
    private static final Vec3 TO_LIGHT = new Vec3(1, 2, -1).normalized();

    /** Returns the first sphere on the ray, or null if there is none. */
    private static Sphere firstHit(float[] scene, int sphereCount, Ray ray) {
        Sphere nearest = null;
        float nearestDistance = Float.POSITIVE_INFINITY;
        for (int i = 0; i < sphereCount; i++) {
            Sphere sphere = Sphere.load(scene, i);
            float distance = sphere.distanceAlong(ray);
            if (distance > MIN_DISTANCE && distance < nearestDistance) {
                nearest = sphere;
                nearestDistance = distance;
            }
        }
        return nearest;
    }

    private static int channel(float value) {
        return Math.round(255 * Math.min(value, 1));
    }

    @Launch(global = {40, 24}, args = """
            width = 40; height = 24; maxBounces = 4; sphereCount = 4;
            scene = [0, -101, 4, 100, 0.6, 0.6, 0.5, 0.2, 0, 0, 4, 1, 0.9, 0.2, 0.2, 0.3, -2, 0,
                4.5, 1, 0.8, 0.8, 0.9, 0.8, 1.6, -0.4, 3, 0.6, 0.2, 0.8, 0.3, 0];
            pixels = zeros 960""")
    @jtg.api.annotations.GPU
    public static void kernel(int width, int height, int maxBounces, int sphereCount,
                              @GPUConstant float[] scene, @GPUGlobal int[] pixels) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        if (x >= width || y >= height) {
            return;
        }
        Vec3 through = new Vec3((x + 0.5f - width / 2f) / height, (height / 2f - y - 0.5f) / height, 1);
        Ray ray = new Ray(Vec3.ZERO, through.normalized());
        Vec3 color = Vec3.ZERO;
        float weight = 1;
        for (int bounce = 0; bounce <= maxBounces && weight > 0; bounce++) {
            Sphere sphere = firstHit(scene, sphereCount, ray);
            if (sphere == null) {
                color = color.plus(SKY.times(weight));
                break;
            }
            Vec3 point = ray.at(sphere.distanceAlong(ray));
            Vec3 normal = point.minus(sphere.center()).normalized();
            boolean lit = firstHit(scene, sphereCount, new Ray(point, TO_LIGHT)) == null;
            float light = AMBIENT + (lit ? Math.max(0, normal.dot(TO_LIGHT)) : 0);
            color = color.plus(sphere.color().times(light * weight * (1 - sphere.reflectivity())));
            weight *= sphere.reflectivity();
            ray = new Ray(point, ray.direction().minus(normal.times(2 * ray.direction().dot(normal))));
        }
        pixels[y * width + x] = channel(color.x()) << 16 | channel(color.y()) << 8 | channel(color.z());
    }
}
