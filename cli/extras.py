"""Commands that need more than every install has."""

from collections.abc import Iterator
from contextlib import contextmanager

from .. import InputError


@contextmanager
def needs(extra: str = "") -> Iterator[None]:
    """With no `extra`, the packages that only a light install lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        wanted = f"'guesstree[{extra}]'" if extra else "guesstree"
        raise InputError(f"This command needs {error.name}: pip install {wanted}.") from None
