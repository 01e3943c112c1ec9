import functools
from pathlib import Path

import pytest

import jtg


def pytest_addoption(parser):
    parser.addoption("--bundle", help="Kernels.java compiled, for a host without the compiler")


@pytest.fixture(scope="session")
def bundle(request):
    if path := request.config.getoption("--bundle"):
        return jtg.load(path)
    return jtg.compile(Path(__file__).with_name("Kernels.java"))


@pytest.fixture(scope="session", params=["cpu", "cuda", "opencl", "vulkan"])
def context(request):
    if request.param == "cuda" and not jtg.devices("cuda"):
        pytest.skip("there is no CUDA device")
    return jtg.Context(backend=request.param)


@pytest.fixture(scope="session")
def load(context, bundle):
    """Gives a kernel by name, on each back end."""
    return functools.cache(lambda name: context.load(bundle, name))


@pytest.fixture
def refused():
    """`with refused(pattern, blocker)` expects an InvocationError."""

    def expect(pattern, blocker="argument-type-mismatch"):
        return pytest.raises(
            jtg.InvocationError, match=pattern, check=lambda error: error.blocker == blocker
        )

    return expect
