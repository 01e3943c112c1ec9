import pickle
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import jtg

EXAMPLES = Path(__file__).parents[2] / "examples"
needs_compiler = pytest.mark.skipif("config.getoption('--bundle')", reason="--bundle was given")


def write_kernel(path, body):
    path.write_text(f"""import jtg.api.GPU;
        class {path.stem} {{
            @jtg.api.annotations.GPU
            static void kernel(@jtg.api.annotations.GPUGlobal int[] out) {{
                {body}
            }}
        }}""")
    return path


def test_kernels_by_name(bundle, refused):
    assert "Kernels.saxpy" in bundle
    assert bundle.saxpy is bundle.saxpy
    assert bundle["Kernels.saxpy"].name == bundle.saxpy.name == "Kernels.saxpy"
    with pytest.raises(AttributeError, match="saxby"):
        _ = bundle.saxby
    with refused("saxby", "kernel-not-found"):
        bundle["saxby"]
    with refused("saxpy", "kernel-ambiguous"):
        jtg.default_context().load(bundle)


def test_a_bundle_is_saved_and_pickled(bundle, tmp_path):
    bundle.save(tmp_path / "é.jtgb")
    assert bytes(jtg.load(tmp_path / "é.jtgb")) == bytes(bundle)
    assert bytes(pickle.loads(pickle.dumps(bundle))) == bytes(bundle)


def test_a_save_that_fails_leaves_the_old_file(bundle, tmp_path):
    file = tmp_path / "kernels.jtgb"
    file.write_bytes(b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(OSError, match="File too large: .*kernels.jtgb"):
            bundle.save(file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_bad_bundle(bundle, tmp_path):
    for source, blocker in [
        (tmp_path / "missing\udcff.jtgb", "bundle-unreadable"),
        (b"", "bundle-not-recognized"),
        (bytes(bundle)[:-1], "bundle-damaged"),
    ]:
        with pytest.raises(jtg.BundleError) as caught:
            jtg.load(source)
        assert caught.value.blocker == blocker


@needs_compiler
def test_a_refusal_names_its_line(tmp_path):
    with pytest.raises(jtg.CompileError, match="Bad.java:5"):
        jtg.compile(write_kernel(tmp_path / "Bad.java", "out[0] = new Object().hashCode();"))
    with pytest.raises(jtg.CompileError, match="Missing.java"):
        jtg.compile(tmp_path / "Missing.java")


@needs_compiler
def test_a_warning_and_the_options(tmp_path):
    swap = "int k = out[GPU.get_global_id(0)], t = out[k]; out[k] = out[k / 2]; out[k / 2] = t + 5;"
    racy = write_kernel(tmp_path / "Racy.java", swap)
    subprocess.run(["javac", "-g", "-proc:none", "-cp", jtg.JAR, racy], check=True)
    compiled = racy.with_suffix(".class")
    with pytest.warns(jtg.CompileWarning, match="possible-race"):
        kernels = jtg.compile(compiled, modules=["opencl-c"], optimize=False, dump=tmp_path / "ir")
    assert any((tmp_path / "ir").iterdir())

    out = np.zeros(1, np.int32)
    launch = jtg.Context(kernels).load(kernels).prepare(out)
    launch.run()
    assert (launch.entry, out[0]) == ("general", 5)
    with pytest.raises(jtg.CapabilityError):
        jtg.Context(backend="vulkan").load(kernels)
    with pytest.raises(jtg.CompileError, match="possible-race"):
        jtg.compile(compiled, validation="strictSafety")


@needs_compiler
def test_a_file_name_is_only_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLES / "mlir/scale.mlir", "--help $(x); é.mlir")
    assert list(jtg.compile("--help $(x); é.mlir")) == ["scale"]


@needs_compiler
def test_the_example():
    output = subprocess.check_output([sys.executable, EXAMPLES / "python/bounce.py"], text=True)
    assert "NumPy agrees, bit for bit" in output
    assert "Bounce.java:" in output


def test_the_command():
    output = subprocess.check_output([sys.executable, "-m", "jtg", "devices"], text=True)
    assert jtg.devices()[0].name in output
