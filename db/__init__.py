"""The strategy database. Reading needs only `sqlite3`; `db.writer` brings in SQLAlchemy."""

from .files import SHIPPED, Location, database_path, revision
from .reader import Reader
from .shelf import Stored, find_strategies, list_strategies, require_strategy, shelves, stored_tree
from .strategy import Strategy, key_of

__all__ = [
    "SHIPPED",
    "Location",
    "Reader",
    "Stored",
    "Strategy",
    "database_path",
    "find_strategies",
    "key_of",
    "list_strategies",
    "require_strategy",
    "revision",
    "shelves",
    "stored_tree",
]
