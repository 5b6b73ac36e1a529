import attrs
import pytest

from vttbridge.journal.shapes import SHAPES
from vttbridge.table.entry import Entry


@pytest.mark.parametrize("cls", SHAPES, ids=lambda cls: cls.__name__)
def test_every_field_is_stored(cls):
    if attrs.has(cls):
        stored_apart = {"combatants"} if cls is Entry else set()
        assert set(SHAPES[cls]) == set(attrs.fields_dict(cls)) - stored_apart
    else:
        assert SHAPES[cls] == cls._fields
