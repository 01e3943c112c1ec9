"""DLPack producers of what NumPy cannot export, made by editing its capsules."""

import ctypes

UINT, FLOAT, BFLOAT = 1, 2, 4


class Header(ctypes.Structure):
    """The start of a DLTensor."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
    )


def header_of(capsule):
    pointer_of = ctypes.pythonapi.PyCapsule_GetPointer
    pointer_of.restype, pointer_of.argtypes = ctypes.c_void_p, [ctypes.py_object, ctypes.c_char_p]
    if "dltensor_versioned" in repr(capsule):
        return Header.from_address(pointer_of(capsule, b"dltensor_versioned") + 32)
    return Header.from_address(pointer_of(capsule, b"dltensor"))


class Retyped:
    """Exports an array's bits under another type code."""

    def __init__(self, array, code):
        self.bits, self.code = array.view(f"u{array.itemsize}"), code

    def __dlpack_device__(self):
        return self.bits.__dlpack_device__()

    def __dlpack__(self, **options):
        capsule = self.bits.__dlpack__(**options)
        header_of(capsule).code = self.code
        return capsule


class Unversioned(Retyped):
    """A producer from before DLPack 1."""

    def __dlpack__(self, stream=None):
        return super().__dlpack__()
