"""A shorter way into C++, for a TVM that was built without Cython.

TVM's compute functions and schedules are Python, and each attribute or element that they read is a
call into C++: some twenty thousand a program. This takes the common calls, on objects, counts and
attribute names, and leaves every other one to TVM.
"""

from __future__ import annotations

import functools
import struct
from collections.abc import Iterator
from ctypes import addressof, byref, c_int, c_uint32, c_void_p, create_string_buffer
from typing import Any

from tvm._ffi._ctypes.object import OBJECT_TYPE, PyNativeObject
from tvm._ffi._ctypes.types import RETURN_SWITCH, ArgTypeCode, TVMValue
from tvm._ffi.base import _LIB, raise_last_ffi_error
from tvm.ir import Array
from tvm.runtime import Object, PackedFunc, _ffi_api, _ffi_node_api

OBJECT, INT, STR = ArgTypeCode.OBJECT_HANDLE, ArgTypeCode.INT, ArgTypeCode.STR
TWO_VALUES = struct.Struct("2q")
OBJECT_AND_INT, OBJECT_AND_STR = struct.pack("2i", OBJECT, INT), struct.pack("2i", OBJECT, STR)

call_with_anything = PackedFunc.__call__
result, result_code = TVMValue(), c_int()
"""A worker has one thread, and reads these as soon as a call has written them."""
RESULT, RESULT_CODE = byref(result), byref(result_code)


def called(function: Any, values: bytes, codes: bytes, count: int) -> Any:
    if _LIB.TVMFuncCall(function.handle, values, codes, count, RESULT, RESULT_CODE):
        raise_last_ffi_error()
    handle = result.v_handle
    # An object starts with the index of its type.
    if result_code.value == OBJECT and (kind := plain_class(c_uint32.from_address(handle).value)):
        wrapper = kind.__new__(kind)
        wrapper.handle = c_void_p(handle)
        return wrapper
    return RETURN_SWITCH[result_code.value](result)


@functools.cache
def plain_class(type_index: int) -> Any:
    """None where it takes more than a handle to make one, as for a string."""
    kind = OBJECT_TYPE.get(type_index)
    return None if kind is None or issubclass(kind, PyNativeObject) else kind


@functools.cache
def c_string(name: str) -> Any:
    return create_string_buffer(name.encode())


def call(function: Any, *args: Any) -> Any:
    handles = [arg.handle.value for arg in args if isinstance(arg, Object) and arg.handle]
    if (count := len(handles)) < len(args):
        return call_with_anything(function, *args)
    values, codes = struct.pack(f"{count}q", *handles), struct.pack("i", OBJECT) * count
    return called(function, values, codes, count)


def attribute(node: Any, name: str) -> Any:
    if name == "handle":
        raise AttributeError("handle is not set")
    try:
        values = TWO_VALUES.pack(node.handle.value, addressof(c_string(name)))
        return called(_ffi_node_api.NodeGetAttr, values, OBJECT_AND_STR, 2)
    except AttributeError:
        raise AttributeError(f"{type(node)} has no attribute {name}") from None


def elements(array: Any) -> Iterator[Any]:
    """An Array has no `__iter__`, so Python asks for its length again at each element."""
    for index in range(len(array)):
        values = TWO_VALUES.pack(array.handle.value, index)
        yield called(_ffi_api.ArrayGetItem, values, OBJECT_AND_INT, 2)


STAND_INS = {
    (PackedFunc, "__call__"): call,
    (Object, "__getattr__"): attribute,
    (Array, "__iter__"): elements,
}
