"""Every table of one data folder, in one SQLite file. docs/storage.md describes the format."""

from vttbridge.journal.faults import StorageError
from vttbridge.journal.journal import Journal
from vttbridge.journal.ledger import Ledger
from vttbridge.journal.transactions import Statement

__all__ = ["Journal", "Ledger", "Statement", "StorageError"]
