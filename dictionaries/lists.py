"""Loading a word list by bundled name or from a file."""

import re
from pathlib import Path

from .. import InputError, suggestion
from .text import read_text
from .words import LONGEST_WORD, MOST_WORDS, WordList, is_word, normalise

_DATA = Path(__file__).parent / "data"

# The files of each bundled list: its answers, and then any further guesses.
BUNDLED = {
    "wordle": ("wordle-answers", "wordle-guesses"),
    "nyt": ("wordle-answers", "nyt-guesses"),
    "english": ("english",),
    "spanish": ("spanish",),
}


def load_words(source: str | Path, encoding: str | None = None, cosc343: bool = False) -> WordList:
    """Read a bundled list or a file. A string that is a bundled name never means a file."""
    if isinstance(source, str) and source in BUNDLED:
        answers, *support = ((_DATA / f"{name}.txt").read_text("utf-8").split() for name in BUNDLED[source])
        return WordList(source, answers, support[0] if support else ())

    path = Path(source).expanduser()
    if not path.exists():
        nearby = (str(file) for file in path.parent.glob("*"))
        hint = suggestion(str(source).lower(), BUNDLED) or suggestion(str(path), nearby)
        raise InputError(f"{source} is neither a file nor a bundled list ({', '.join(BUNDLED)}).{hint}")
    text = read_text(path, encoding or ("iso-8859-15" if cosc343 else None))

    if cosc343 and not encoding and re.search("[ÃÅ][\x80-\xbfŠšŽžŒœŸ€]", text):  # no word has these pairs
        raise InputError(f"{path} is UTF-8, which --cosc343 would misread. Add --encoding utf-8.")

    from .layouts import find_entries

    try:
        parts = _course_entries(text) if cosc343 else find_entries(text)
    except InputError as error:
        raise InputError(f"Cannot read {path} as a word list: {error}.") from None
    if len(parts[0]) + len(parts[1]) > MOST_WORDS:
        raise InputError(f"{path} has more than the limit of {MOST_WORDS:,} words.")
    answers, guesses = ([entry for entry in part if is_word(entry) and len(entry) <= LONGEST_WORD] for part in parts)
    skipped = len(parts[0]) + len(parts[1]) - len(answers) - len(guesses)
    if not answers and not guesses:
        cause = f"none of its {skipped:,} entries is 1 to {LONGEST_WORD} letters and nothing else"
        raise InputError(f"{path} has no words: {cause if skipped else 'it is empty'}.")
    name = path.name.encode(errors="replace").decode()
    return WordList(name, sorted(set(answers)), sorted(set(guesses) - set(answers)), skipped)


def _course_entries(text: str) -> tuple[list[str], list[str]]:
    """COSC343's engine takes each line as it stands, so a stray space loses the word."""
    answers, _, support = f"\n{normalise(text).replace('ß', 'ss')}\n".partition("\n<support>\n")
    return [*filter(None, answers.split("\n"))], [*filter(None, support.split("\n"))]
