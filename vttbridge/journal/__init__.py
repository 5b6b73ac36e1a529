"""Every table of one data folder, in one SQLite file. docs/storage.md describes the format."""

from vttbridge.journal.faults import StorageError
from vttbridge.journal.journal import Journal
from vttbridge.journal.ledger import Ledger

__all__ = ["Journal", "Ledger", "StorageError"]
