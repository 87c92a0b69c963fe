"""Commands that need more than every install has."""

from collections.abc import Iterator
from contextlib import contextmanager

from .. import InputError


@contextmanager
def needs(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"This command needs {error.name}: pip install 'guesstree[{extra}]'.") from None
