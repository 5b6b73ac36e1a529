"""What can go wrong with storage, in words that name the mend."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vttbridge.errors import BridgeError


class StorageError(BridgeError):
    code = "storage"


class DamagedRecord(ValueError):
    """Stored bytes that are not what was written."""


FAULTS = (sqlite3.Error, OSError, DamagedRecord)


def damaged(subject: object, cause: object) -> StorageError:
    return StorageError(
        f"{subject} is damaged ({cause}) and was left as it is. Move it out of the data folder, then put "
        'back a copy or run "vttbridge restore" on an export.'
    )


def explain(fault: Exception, subject: object) -> StorageError:
    """`subject` is the file's path for someone at the console, and has no path where a player may read it."""
    code = getattr(fault, "sqlite_errorcode", 0) & 0xFF  # the higher bits only add detail
    if isinstance(fault, DamagedRecord) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(subject, fault)
    if code == sqlite3.SQLITE_FULL or getattr(fault, "errno", None) == errno.ENOSPC:
        return StorageError("The disk is full, so nothing was changed. Free some space and try again.")
    if code == sqlite3.SQLITE_BUSY:
        return StorageError(f"{subject} is held by another program, so nothing was changed. Close it first.")
    return StorageError(
        f"{subject} could not be read or written ({getattr(fault, 'strerror', fault)}), so nothing was "
        "changed. Check the disk's free space and the folder's permissions, and try again."
    )


@contextmanager
def explained(subject: Path | str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # an export's reader has left, which is no fault of the disk
        raise
    except FAULTS as fault:
        raise explain(fault, subject) from fault
