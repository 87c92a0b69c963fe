"""Where a database is, how it is recognised, and what its failures mean."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import TypeAlias
from urllib.parse import quote

from .. import DatabaseError, ForeignDatabase, InputError, quoted, user_path

Location: TypeAlias = str | Path | None  # None is the default database

APPLICATION_ID = int.from_bytes(b"gtre")
FORMAT_VERSION = 4
SHIPPED = Path(__file__).parent / "shipped.sqlite"
WAIT_SECONDS = 60  # for another process's write to end

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another process has kept it locked",
    sqlite3.SQLITE_CANTOPEN: "it or its folder cannot be opened",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
}


def database_path(db: Location = None) -> Path:
    """`db` if given, else GUESSTREE_DB, else a file in the user's data folder."""
    if chosen := db or os.environ.get("GUESSTREE_DB"):
        path = user_path(chosen)
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where a parent may not be read)
            raise InputError(f"{path} is a folder. A database is a file, such as {path / 'strategies.sqlite'}.")
        return path
    return default_path()


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("guesstree") / "strategies.sqlite"


def uri_of(path: PurePath) -> str:
    """Of an absolute path. SQLite allows no host in a URI, so a Windows share's server stays part of the path."""
    text = path.as_posix()
    rooted = text if text.startswith("/") else f"/{text}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}"


def revision(path: Path) -> object:
    """A value that changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return path
    return path, status.st_ino, status.st_size, status.st_mtime_ns


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a new, empty database. Refuses any that this version must not touch."""
    owner, version = (connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version"))
    if not (owner or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
        if path.stat().st_size == 1:  # SQLite would take it for empty, and write over it
            raise damaged(path, "it has one byte")
        return 0
    if owner != APPLICATION_ID:
        raise ForeignDatabase(f"{path} is another program's database. Name a different file with --db.")
    if not 1 <= version <= FORMAT_VERSION:
        raise ForeignDatabase(f"{path} is in a newer format ({version}) than this guesstree knows. Upgrade guesstree.")
    return int(version)


def damaged(path: Path, detail: object) -> ForeignDatabase:
    return ForeignDatabase(f"{path} is damaged, or is not a database ({detail}). Name a different file with --db.")


class DamagedStrategy(ForeignDatabase):
    """One strategy has changed on disk. The rest of the file is still of use."""

    @classmethod
    def of(cls, path: Path, name: object, detail: str) -> "DamagedStrategy":
        subject = f"The strategy for {quoted(str(name))} in {path}"
        return cls(f"{subject} is damaged: {detail}. To mend it, build it again, or remove it.")


def explain(error: BaseException, path: Path) -> DatabaseError:
    """The user's view of an error from SQLite."""
    if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        return DatabaseError(f"Cannot use the database {path}: {cause}. What it held is unchanged.")
    return damaged(path, error)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise explain(error, path) from None
    except OSError as error:
        raise DatabaseError(f"Cannot use the database {path}: {error.strerror}.") from None
