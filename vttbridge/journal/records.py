"""Values to stored records and back. A record is msgpack followed by its CRC-32, low byte first."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints
from zlib import crc32

import msgpack

from vttbridge.journal.faults import DamagedRecord
from vttbridge.journal.shapes import SHAPES
from vttbridge.table.entry import Change

Reader: TypeAlias = Callable[[Any], Any]

_CHECK_SIZE = 4
_FIELDS_OF = {cls: attrgetter(*names) for cls, names in SHAPES.items()}


def _as_array(value: object) -> Any:
    try:
        return _FIELDS_OF[type(value)](value)
    except KeyError:
        if isinstance(value, Mapping):
            return dict(value)
        raise TypeError(f"This {type(value).__name__} is no plain value and cannot be stored.") from None


_pack = msgpack.Packer(default=_as_array).pack  # one buffer for all: only the journal's thread writes


def write(value: object) -> bytes:
    packed = _pack(value)
    return packed + crc32(packed).to_bytes(_CHECK_SIZE, "little")


def plain(record: bytes) -> Any:
    """The record as lists, maps, numbers and text."""
    if not isinstance(record, bytes) or len(record) <= _CHECK_SIZE:
        raise DamagedRecord("a record is missing")
    packed, check = record[:-_CHECK_SIZE], record[-_CHECK_SIZE:]
    if crc32(packed) != int.from_bytes(check, "little"):
        raise DamagedRecord("a record fails its checksum")
    return msgpack.unpackb(packed, strict_map_key=False)


def read(annotation: Any, record: bytes) -> Any:
    """The record as a value of that type."""
    return rebuilt(annotation, plain(record))


def rebuilt(annotation: Any, stored: Any) -> Any:
    try:
        return _reader(annotation)(stored)
    except (TypeError, ValueError, AttributeError) as fault:
        raise DamagedRecord("a record has the wrong shape") from fault


def _unchanged(stored: Any) -> Any:
    return stored


@cache
def _reader(annotation: Any) -> Reader:
    """Plain values need no rebuilding, so only the parts that hold tuples or classes are walked."""
    if annotation in SHAPES:
        return _shape_reader(annotation)
    origin = get_origin(annotation)
    if origin in (None, Literal):
        return _unchanged
    parts = [_reader(part) for part in get_args(annotation) if part is not NoneType]
    first, last = parts[0], parts[-1]
    if origin is Change:
        return lambda stored: Change(*map(first, stored))
    if all(part is _unchanged for part in parts):
        return tuple if origin is tuple else _unchanged
    if origin is tuple:
        return lambda stored: tuple(map(first, stored))
    if origin in (Union, UnionType):
        return lambda stored: None if stored is None else first(stored)
    if origin in (Mapping, dict):
        return lambda stored: {key: last(value) for key, value in stored.items()}
    raise NotImplementedError(f"{annotation} has no stored form.")


def _shape_reader(cls: type) -> Reader:
    annotations = get_type_hints(cls)
    fields = [(name, _reader(annotations[name])) for name in SHAPES[cls]]

    def read_shape(stored: Any) -> Any:
        # A record from an earlier release is shorter, and the fields that it lacks take their defaults.
        return cls(**{name: part(value) for (name, part), value in zip(fields, stored, strict=False)})

    return read_shape
