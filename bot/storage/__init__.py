"""SQLite: every statement, and the numbered migrations."""

from bot.storage.database import Database, Transaction
from bot.storage.errors import StorageError

__all__ = ["Database", "StorageError", "Transaction"]
