"""Loading a word list by bundled name or from a file. What reads files is imported only for a file."""

from collections.abc import Callable, Mapping, Set
from pathlib import Path

from .alphabets import Alphabet
from .text import COURSE_ENCODING
from .words import BUNDLED, WordList

__all__ = ["BUNDLED", "encoding_for", "is_bundled", "load_excluded", "load_history", "load_weights", "load_words"]

_DATA = Path(__file__).parent / "data"
_LETTERS = Alphabet()


def is_bundled(source: object) -> bool:
    """A string that is a bundled name never means a file."""
    return isinstance(source, str) and source in BUNDLED


def _bundled(name: str, alphabet: Alphabet) -> WordList:
    def words_in(file: str) -> list[str]:
        return (_DATA / f"{file}.txt").read_text("utf-8").split()

    weight_by_file, guess_files = BUNDLED[name]
    support = words_in(*guess_files) if guess_files else []
    if len(weight_by_file) == 1:
        return WordList(name, words_in(*weight_by_file), support, alphabet=alphabet)
    weights = {word: weight for file, weight in weight_by_file.items() for word in words_in(file)}
    return WordList(name, sorted(weights), support, alphabet=alphabet, weights=weights)


def encoding_for(named: str | None, cosc343: bool) -> str | None:
    return named or (COURSE_ENCODING if cosc343 else None)


def load_words(
    source: str | Path, encoding: str | None = None, cosc343: bool = False, alphabet: Alphabet = _LETTERS
) -> WordList:
    """Read a bundled list or a file."""
    if is_bundled(source):
        return _bundled(str(source), alphabet)

    from .files import read_words

    return read_words(source, encoding_for(encoding, cosc343), alphabet._replace(splits_eszett=cosc343), cosc343)


def load_weights(path: Path, encoding: str | None, alphabet: Alphabet) -> Mapping[str, float]:
    from .files import read_weights

    return read_weights(path, encoding, alphabet)


def load_history(path: Path, encoding: str | None, spell: Callable[[str], str], allowed: Set[str]) -> set[str]:
    """The allowed words that a record of past games names."""
    from .files import read_past

    return read_past(path, encoding, spell, allowed)


def load_excluded(source: str | Path, encoding: str | None, main: WordList) -> set[str]:
    """The words of `main` that a bundled list or a file names."""
    words = {*main.answers, *main.support}
    if is_bundled(source):
        named = load_words(source)
        return words.intersection([*named.answers, *named.support])

    from .files import read_excluded

    return read_excluded(source, encoding, main.alphabet.spell, words)
