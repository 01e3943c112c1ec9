__kernel void peer(int bodies, float dt, ARRAY(const float, mass),
                   ARRAY(const float, position), ARRAY(float, velocity),
                   ARRAY(float, nextPosition)) {
  int self = get_global_id(0);
  if (self >= bodies)
    return;
  float here[3] = {position[3 * self], position[3 * self + 1],
                   position[3 * self + 2]};
  float acceleration[3] = {0, 0, 0};
  for (int other = 0; other < bodies; other++) {
    float dx = position[3 * other] - here[0];
    float dy = position[3 * other + 1] - here[1];
    float dz = position[3 * other + 2] - here[2];
    float inverse =
        1 / (float)sqrt((double)(dx * dx + dy * dy + dz * dz + 0.01f));
    float pull = mass[other] * inverse * inverse * inverse;
    acceleration[0] += pull * dx;
    acceleration[1] += pull * dy;
    acceleration[2] += pull * dz;
  }
  for (int axis = 0; axis < 3; axis++) {
    velocity[3 * self + axis] += acceleration[axis] * dt;
    nextPosition[3 * self + axis] = here[axis] + velocity[3 * self + axis] * dt;
  }
}
