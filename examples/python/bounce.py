"""Drops 100,000 balls with a kernel written in Java, and checks them against NumPy."""

from pathlib import Path

import numpy as np

import jtg

STEPS, SECONDS = 200, np.float32(0.01)

step = jtg.compile(Path(__file__).with_name("Bounce.java")).step
context = jtg.default_context()

# A Java record is a structured dtype.
balls = np.zeros(100_000, step.dtype("balls"))
balls["height"] = np.linspace(1, 10, len(balls))
height, speed = balls["height"].copy(), balls["speed"].copy()

# A call copies a NumPy array to the device and back.
step(SECONDS, balls)

# A buffer stays on the device, and a prepared launch is cheap to repeat.
resident = context.upload(balls)
launch = step.prepare(SECONDS, resident)
for _ in range(STEPS - 1):
    launch.submit()
resident.read(balls)
print(f"{context.device.name}: the mean height is {balls['height'].mean():.3f} m")

for _ in range(STEPS):
    speed -= np.float32(9.81) * SECONDS
    height += speed * SECONDS
    speed[height < 0] *= np.float32(-0.8)
    height = abs(height)
np.testing.assert_array_equal(balls["height"], height)
print("NumPy agrees, bit for bit")

try:
    step(SECONDS, balls, global_size=len(balls) + 1)
except jtg.KernelFault as fault:
    print("With a work-item too many:", fault.summary)
