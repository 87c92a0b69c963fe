"""Loading a word list by bundled name or from a file."""

import os
import re
from collections.abc import Callable, Mapping, Sequence, Set
from pathlib import Path

from .. import InputError, printable, quoted, suggestion, user_path
from .alphabets import Alphabet
from .text import read_text
from .words import LONGEST_WORD, MOST_WORDS, WordList

_DATA = Path(__file__).parent / "data"
_LETTERS = Alphabet()

# The files of each bundled list: those of its answers, each with their weight, and any of further guesses.
BUNDLED: dict[str, tuple[dict[str, int], tuple[str, ...]]] = {
    "wordle": ({"wordle-answers": 1}, ("wordle-guesses",)),
    "nyt": ({"wordle-answers": 16, "nyt-common": 4, "nyt-uncommon": 1}, ("nyt-guesses",)),
    "english": ({"english": 1}, ()),
    "spanish": ({"spanish": 1}, ()),
}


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
    return named or ("iso-8859-15" if cosc343 else None)


def load_words(
    source: str | Path, encoding: str | None = None, cosc343: bool = False, alphabet: Alphabet = _LETTERS
) -> WordList:
    """Read a bundled list or a file. A string that is a bundled name never means a file."""
    if isinstance(source, str) and source in BUNDLED:
        return _bundled(source, alphabet)

    path = user_path(source)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        nearby = map(str, path.parent.glob("*")) if os.path.isdir(path.parent) else ()  # noqa: PTH112
        hint = suggestion(str(source).lower(), BUNDLED) or suggestion(str(path), nearby)
        raise InputError(f"{source} is neither a file nor a bundled list ({', '.join(BUNDLED)}).{hint}")
    text = read_text(path, encoding_for(encoding, cosc343))

    if cosc343 and not encoding and re.search("[ÃÅ][\x80-\xbfŠšŽžŒœŸ€]", text):  # no word has these pairs
        raise InputError(f"{path} is UTF-8, which --cosc343 would misread. Add --encoding utf-8.")

    from .layouts import find_entries

    try:
        alphabet = alphabet._replace(splits_eszett=cosc343).for_text(text)
        answers_part, support_part, has_counts = (_course_entries if cosc343 else find_entries)(text, alphabet)
    except InputError as error:
        raise InputError(f"Cannot read {path} as a word list: {error}.") from None
    parts = answers_part, support_part
    if len(parts[0]) + len(parts[1]) > MOST_WORDS:
        raise InputError(f"{path} has more than the limit of {MOST_WORDS:,} words.")
    is_word = alphabet.is_word
    answers, guesses = ({entry for entry in part if is_word(entry) and len(entry) <= LONGEST_WORD} for part in parts)
    skipped = [entry for part in parts for entry in part if entry not in answers and entry not in guesses]
    if not answers and not guesses:
        cause = f"none of its {len(skipped):,} entries is {describe_skipped(skipped, alphabet)}"
        raise InputError(f"{path} has no words: {cause if skipped else 'it is empty.'}")
    return WordList(
        printable(path.name), sorted(answers), sorted(guesses - answers), skipped, alphabet, None, has_counts
    )


def load_weights(path: Path, encoding: str | None, alphabet: Alphabet) -> Mapping[str, float]:
    from .weight_tables import find_weights

    text = read_text(path, encoding)
    try:
        return find_weights(text, alphabet.for_text(text))
    except InputError as error:
        raise InputError(f"Cannot read {path} as weights: {error}.") from None


def load_history(path: Path, encoding: str | None, spell: Callable[[str], str], allowed: Set[str]) -> set[str]:
    """The allowed words that a record of past games names."""
    from .histories import find_past

    text = read_text(path, encoding)
    try:
        return find_past(text, spell, allowed)
    except InputError as error:
        raise InputError(f"Cannot read {path} as past answers: {error}.") from None


def describe_skipped(skipped: Sequence[str], alphabet: Alphabet) -> str:
    """What a word must be, with an example of what is not, and the option that would take it."""
    any_character = alphabet._replace(tiles="characters")
    takeable = next((entry for entry in skipped if any_character.is_word(entry) and len(entry) <= LONGEST_WORD), "")
    example = takeable or next(filter(None, skipped), "")
    rule = f"1 to {LONGEST_WORD} {alphabet.tile_name} and nothing else"
    if example:
        rule += f". One is {quoted(example)}"
    return f"{rule}.{' With --tiles characters that is a word.' if takeable else ''}"


def _course_entries(text: str, alphabet: Alphabet) -> tuple[list[str], list[str], bool]:
    """COSC343's engine takes each line as it stands, so a stray space loses the word."""
    answers, _, support = f"\n{alphabet.spell(text)}\n".partition("\n<support>\n")
    return [*filter(None, answers.split("\n"))], [*filter(None, support.split("\n"))], False
