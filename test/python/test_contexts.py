import json
import subprocess
import sys

import numpy as np
import pytest

import jtg


def divide(context, bundle, by):
    data = np.array([6], np.int32)
    context.load(bundle, "divide")(by, data)
    return data[0]


def test_each_device_opens():
    devices = jtg.devices()
    assert {"opencl", "vulkan"} <= {device.backend for device in devices}
    assert [jtg.Context(device=device).device.id for device in devices] == [d.id for d in devices]


@pytest.mark.parametrize(
    "options",
    [
        {"backend": "vulkan", "device": None},
        {"filter": lambda device: device.backend == "vulkan" or None},
        {"require": {"label": "VULKAN"}},
        {"prefer": [{"id": "vulkan:0"}], "hints": {"memory_intensity": "high"}},
        {
            "exclude": [{"label": name} for name in ("cpu:", "cuda:", "opencl:")],
            "profile": "production",
        },
        {"policy": {"order": ["vulkan", "opencl"]}},
    ],
    ids=lambda options: next(iter(options)),
)
def test_options_choose_as_explained(bundle, options):
    context = jtg.Context(bundle, "divide", **options)
    assert context.device.backend == "vulkan"
    for selection in (context.selection, jtg.explain(bundle, "divide", **options)):
        assert selection["selected"] == context.device.id
        assert context.device.name in str(selection)


def test_a_group_runs_the_variant_that_suits(load, context):
    out = np.zeros(1, np.int32)
    load("rank")(out)
    assert out[0] == (1 if context.device.backend == "opencl" else 2)


def test_a_filter_may_keep_its_devices():
    seen = []
    jtg.explain(filter=lambda device: seen.append(device) or True)
    assert {device.name for device in seen} == {device.name for device in jtg.devices()}


def test_no_device_is_an_error_but_not_to_explain():
    with pytest.raises(jtg.DeviceError, match="abacus"):
        jtg.Context(device="abacus")
    assert jtg.explain(device="abacus")["selected"] is None


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("backend", 1),
        ("require", {"colour": "green"}),
        ("require", {"device_class": "abacus"}),
        ("prefer", "NVIDIA"),
        ("policy", {"order": "cuda"}),
        ("policy", {"formats": ["dxil"]}),
        ("hints", {"item_count": -1}),
        ("profile", "staging"),
        ("on_receipt", []),
    ],
)
def test_a_bad_option_is_named(key, value):
    with pytest.raises(jtg.OptionsError, match=f"option '{key}' cannot be"):
        jtg.Context(**{key: value})


def test_unknown_names(tmp_path):
    with pytest.raises(TypeError, match="no option 'colour'"):
        jtg.Context(colour="green")
    with pytest.raises(TypeError, match="expected a jtg.Bundle, but was given 'cuda'"):
        jtg.Context("cuda")
    with pytest.raises(jtg.OptionsError, match="glide"):
        jtg.Context(backend="glide")
    with pytest.raises(jtg.ExtensionError, match="missing.so"):
        jtg.load_plugin(tmp_path / "missing.so")


def test_receipts_are_the_journals_lines(bundle, tmp_path):
    receipts, journal = [], tmp_path / "journal.jsonl"
    context = jtg.Context(on_receipt=receipts.append, journal=journal)
    divide(context, bundle, 2)
    del context
    stages = "DISCOVER SELECT LOWER COMPILE LOAD PREPARE BIND INVOKE READBACK CLOSE"
    assert " ".join(receipt["stage"] for receipt in receipts) == stages
    assert receipts == [json.loads(line) for line in journal.read_text().splitlines()]
    assert receipts[0].keys() == jtg.Receipt.__annotations__.keys()


def test_a_fault_has_a_receipt(bundle):
    receipts = []
    context = jtg.Context(on_receipt=receipts.append)
    with pytest.raises(jtg.KernelFault):
        divide(context, bundle, 0)
    assert (receipts[-1]["status"], receipts[-1]["blockers"]) == ("FAILED", ["division-by-zero"])


def test_a_listener_that_raises_stops_no_launch(bundle, monkeypatch):
    shown = []
    monkeypatch.setattr(sys, "unraisablehook", lambda report: shown.append(report.exc_type))
    assert divide(jtg.Context(on_receipt=lambda receipt: 1 / 0), bundle, 2) == 3
    assert set(shown) == {ZeroDivisionError}


def test_a_listener_may_outlast_the_program():
    program = "import jtg; seen = []; context = jtg.Context(on_receipt=seen.append)"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
