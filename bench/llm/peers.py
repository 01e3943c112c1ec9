"""Times in PyTorch what Bench.java times: `peers.py product 4096`, or `peers.py model 8b`."""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

PROMPT, DECODED, VOCABULARY, HEADS, SHARED_HEADS = 512, 64, 128256, 32, 8
SHAPES = {"8b": (32, 4096, 14336), "1b": (16, 2048, 8192)}


def median_seconds(work: Callable[[], object], samples: int) -> float:
    times = []
    for _ in range(samples + 1):
        torch.cuda.synchronize()
        start = time.perf_counter()
        work()
        torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def captured(work: Callable[[], object]) -> Callable[[], None]:
    with torch.cuda.stream(torch.cuda.Stream()):
        work()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    return lambda: graph.replay()


def noise(*shape: int, dtype: torch.dtype = torch.bfloat16) -> Tensor:
    return torch.empty(shape, dtype=dtype, device="cuda").uniform_(-1, 1)


def time_product(size: int, dtype: torch.dtype, is_transposed: bool) -> None:
    repeats = 10
    a, b, c = (noise(size, size, dtype=dtype) for _ in range(3))
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    times = []
    for _ in range(10):
        start.record()
        for _ in range(repeats):
            torch.mm(a, b.T if is_transposed else b, out=c)
        end.record()
        end.synchronize()
        times.append(start.elapsed_time(end) * 1e-3 / repeats)
    seconds = statistics.median(times[1:])
    print(
        f"cuBLAS {dtype} {'A*Bt' if is_transposed else 'A*B'} {size}: "
        f"{seconds * 1e6:.1f} us, {2e-12 * size**3 / seconds:.0f} TFLOP/s"
    )


@dataclass
class Layer:
    """Projections with one input are joined, and attention is PyTorch's fused kernel."""

    gains: Tensor
    projection: Tensor
    output: Tensor
    gate_and_up: Tensor
    down: Tensor
    keys: Tensor
    values: Tensor

    def __call__(
        self, state: Tensor, positions: Tensor, rotary: Tensor, mask: Tensor | None
    ) -> Tensor:
        count, width = state.shape
        normalized = functional.rms_norm(state, (width,), self.gains[0], 1e-5)
        heads = (normalized @ self.projection.T).view(count, -1, width // HEADS).transpose(0, 1)
        unrotated, values = heads.split([HEADS + SHARED_HEADS, SHARED_HEADS])
        rotated = torch.addcmul(
            unrotated * rotary[0], unrotated.roll(width // HEADS // 2, -1), rotary[1]
        )
        queries, keys = rotated.split([HEADS, SHARED_HEADS])
        self.keys.index_copy_(1, positions, keys)
        self.values.index_copy_(1, positions, values)
        if mask is None:
            attended = functional.scaled_dot_product_attention(
                queries[None], keys[None], values[None], is_causal=True, enable_gqa=True
            )[0].transpose(0, 1)
        else:
            grouped = queries.reshape(1, SHARED_HEADS, HEADS // SHARED_HEADS, -1)
            attended = functional.scaled_dot_product_attention(
                grouped, self.keys[None], self.values[None], mask
            )
        state = torch.addmm(state, attended.reshape(count, width), self.output.T)
        normalized = functional.rms_norm(state, (width,), self.gains[1], 1e-5)
        gate, up = (normalized @ self.gate_and_up.T).chunk(2, -1)
        return torch.addmm(state, functional.silu(gate) * up, self.down.T)


def time_model(shape: str) -> None:
    count, width, hidden = SHAPES[shape]
    size, context = width // HEADS, PROMPT + DECODED

    def matrix(rows: int, columns: int) -> Tensor:
        return noise(rows, columns).mul_((3 / columns) ** 0.5)

    layers = [
        Layer(
            noise(2, width) * 0.1 + 1,
            matrix((HEADS + 2 * SHARED_HEADS) * size, width),
            matrix(width, width),
            matrix(2 * hidden, width),
            matrix(width, hidden),
            noise(SHARED_HEADS, context, size),
            noise(SHARED_HEADS, context, size),
        )
        for _ in range(count)
    ]
    embedding, head = matrix(VOCABULARY, width), matrix(VOCABULARY, width)
    gain, rotations = noise(width) * 0.1 + 1, noise(2, context, size)
    places = torch.arange(context, device="cuda")
    prompt, token, position = places[:PROMPT] * 7919 % VOCABULARY, places[:1] + 1, places[:1] + 0

    def read(tokens: Tensor, positions: Tensor) -> None:
        state, rotary, mask = embedding[tokens], rotations[:, positions], None
        if len(tokens) == 1:
            mask = torch.where(places <= positions, 0, -torch.inf).to(state.dtype)[None, None, None]
        for layer in layers:
            state = layer(state, positions, rotary, mask)
        token.copy_((functional.rms_norm(state[-1:], (width,), gain, 1e-5) @ head.T).argmax(-1))
        position.copy_(positions[-1:] + 1)

    prefill = captured(lambda: read(prompt, places[:PROMPT]))
    step = captured(lambda: read(token, position))

    def decode() -> None:
        position.fill_(PROMPT)
        for _ in range(DECODED):
            step()
            token.item()

    print(
        f"{shape} PyTorch under CUDA graphs: prefill {median_seconds(prefill, 5) * 1e3:.2f} ms; "
        f"decode {median_seconds(decode, 5) / DECODED * 1e3:.3f} ms"
    )


def main() -> None:
    if sys.argv[1] == "model":
        time_model(sys.argv[2])
        return
    for dtype in (torch.float16, torch.bfloat16):
        for is_transposed in (False, True):
            time_product(int(sys.argv[2]), dtype, is_transposed)


if __name__ == "__main__":
    main()
