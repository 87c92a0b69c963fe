"""The strategy database. Reading needs only `sqlite3`; `db.writer` brings in SQLAlchemy."""

from .files import SHIPPED, DamagedStrategy, Location, database_path, revision
from .finding import Located, databases, list_strategies, source_of, stored_node, stored_tree
from .reader import Reader
from .strategy import Stored, Strategy, key_of

__all__ = [
    "SHIPPED",
    "DamagedStrategy",
    "Located",
    "Location",
    "Reader",
    "Stored",
    "Strategy",
    "database_path",
    "databases",
    "key_of",
    "list_strategies",
    "revision",
    "source_of",
    "stored_node",
    "stored_tree",
]
