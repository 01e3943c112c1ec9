"""Times launches from Python, by the method of `jtg-bench --runtime`."""

import argparse
import importlib
import importlib.util
import statistics
import time
from collections.abc import Callable

import numpy as np

import jtg

ITEMS, SAMPLES = 1024, 11


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", help="share/jtg/bench/exact.jtgb in a build or a pack")
    parser.add_argument("--calls", type=int, default=2000, help="the calls in a sample")
    options = parser.parse_args()
    context = jtg.default_context()
    transform = context.load(jtg.load(options.bundle), "Transform.kernel")

    def report(what: str, work: Callable[[], object]) -> None:
        times = []
        for _ in range(1 + SAMPLES):
            start = time.perf_counter()
            for _ in range(options.calls):
                work()
            context.wait()
            times.append((time.perf_counter() - start) / options.calls)
        print(f"| {what} | {statistics.median(times[1:]) * 1e6:.2f} |")

    print(f"{context.device.id} ({context.device.name})\n\n| Work | Python, us |\n|-|-:|")
    x, y = np.linspace(0, 1, ITEMS, dtype=np.float32), np.zeros(ITEMS, np.float32)
    output = context.upload(y)
    resident = transform.prepare(context.upload(x), output)
    report("A queued launch", resident.submit)
    report("A launch and a wait", resident.run)
    report("4 KiB up, a launch, 4 KiB down", transform.prepare(x, y).run)
    report("The same, not prepared", lambda: transform(x, y))
    for result in (y, output.read()):
        np.testing.assert_allclose(result, 2 + np.sin(x), rtol=1e-6)

    if context.device.backend == "cuda" and importlib.util.find_spec("torch"):
        torch = importlib.import_module("torch")
        tensor = torch.zeros(ITEMS, device="cuda")
        shared = transform.prepare(torch.from_numpy(x).cuda(), tensor)
        report("A queued launch on PyTorch's tensors", shared.submit)
        with torch.cuda.stream(torch.cuda.Stream()):
            report("The same, in a side stream", shared.submit)
        np.testing.assert_array_equal(tensor.cpu(), y)


if __name__ == "__main__":
    main()
