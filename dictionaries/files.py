"""A user's file as words, weights or past answers, with a note of whatever is left out."""

import logging
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from pathlib import Path

from .. import InputError, quoted, suggestion
from .alphabets import Alphabet
from .layouts import SUPPORT, Layout, Vocabulary, find_layout
from .lines import require_within_limit
from .sources import PASTED, Source, listed
from .words import BUNDLED, LONGEST_WORD, MOST_WORDS, WordList

_log = logging.getLogger(__name__)


def read_words(named: str | Path, encoding: str | None, alphabet: Alphabet, cosc343: bool) -> WordList:
    source = Source.of(named)
    if not os.path.exists(source.path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        nearby = map(str, source.path.parent.glob("*")) if os.path.isdir(source.path.parent) else ()  # noqa: PTH112
        hint = suggestion(str(named).lower(), BUNDLED) or suggestion(str(source.path), nearby)
        raise InputError(f"{named} is neither a file nor a bundled list ({', '.join(BUNDLED)}).{hint}")
    text = source.text(encoding)
    with _reading(source, "a word list"):
        alphabet = alphabet.for_text(text)
        layout = _course_layout(text, source, alphabet) if cosc343 else find_layout(text, source, alphabet)

    entries = [*layout.entries, *layout.support]
    if len(entries) > MOST_WORDS:
        raise InputError(f"{source.path} has more than the limit of {MOST_WORDS:,} words.")
    words = {entry for entry in entries if _is_playable(entry, alphabet)}
    skipped = [entry for entry in entries if entry not in words]
    if not words:
        cause = f"none of its {len(skipped):,} entries is {_describe_skipped(skipped, alphabet)}"
        raise InputError(f"{source.path} has no words: {cause if skipped else 'it is empty.'}")
    if skipped and not cosc343:  # skipping is that engine's own rule
        _account_for(skipped, len(entries), source, alphabet)
    _note_layout(layout, source)
    answers = words.intersection(layout.entries)
    has_counts = layout.table is not None and layout.table.has_counts()
    return WordList(source.name, sorted(answers), sorted(words - answers), alphabet, None, has_counts)


def read_weights(named: Path, encoding: str | None, alphabet: Alphabet) -> Mapping[str, float]:
    from .weight_tables import find_weights

    source = Source.of(named)
    text = source.text(encoding)
    with _reading(source, "weights"):
        return find_weights(find_layout(text, source, alphabet.for_text(text)), text)


def read_past(named: Path, encoding: str | None, spell: Callable[[str], str], allowed: Set[str]) -> set[str]:
    source = Source.of(named)
    past, others = _read_known(source, "past answers", encoding, spell, allowed)
    if len(others) > 1 and not past:
        raise InputError(f"Cannot read {source.path} as past answers: it has none of the game's words.")
    _note_unknown(others, source)
    return past


def find_past(pasted: str, spell: Callable[[str], str], allowed: Set[str]) -> set[str]:
    """As `read_past`, without notes. An InputError has only the cause."""
    layout = _layout_of_known(re.sub("\r\n?", "\n", pasted), PASTED, spell, allowed)
    return _known_and_others(layout, spell, allowed)[0]


def read_excluded(named: str | Path, encoding: str | None, spell: Callable[[str], str], words: Set[str]) -> set[str]:
    source = Source.of(named)
    excluded, others = _read_known(source, "words to exclude", encoding, spell, words)
    _note_unknown(others, source)
    return excluded


def _read_known(
    source: Source, subject: str, encoding: str | None, spell: Callable[[str], str], known: Set[str]
) -> tuple[set[str], list[str]]:
    text = source.text(encoding)
    with _reading(source, subject):
        layout = _layout_of_known(text, source, spell, known)
    _note_layout(layout, source)
    return _known_and_others(layout, spell, known)


def _layout_of_known(text: str, source: Source, spell: Callable[[str], str], known: Set[str]) -> Layout:
    alphabet = Alphabet.of(known)._replace(turkic=spell("I") == "ı")
    return find_layout(text, source, alphabet, Vocabulary(spell, known.__contains__))


def _known_and_others(layout: Layout, spell: Callable[[str], str], known: Set[str]) -> tuple[set[str], list[str]]:
    entries = [entry if entry in known else spell(entry) for entry in (*layout.entries, *layout.support) if entry]
    return {entry for entry in entries if entry in known}, [entry for entry in entries if entry not in known]


@contextmanager
def _reading(source: Source, subject: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Cannot read {source.path} as {subject}: {error}.") from None


def _course_layout(text: str, source: Source, alphabet: Alphabet) -> Layout:
    """COSC343's engine takes each line as it stands, so a stray space loses the word."""
    if source.part:
        raise InputError("--cosc343 reads a whole file, a word a line")
    require_within_limit(text)
    answers, _, support = f"\n{alphabet.spell(text)}\n".partition(f"\n{SUPPORT}\n")
    return Layout([*filter(None, answers.split("\n"))], [*filter(None, support.split("\n"))])


def _is_playable(entry: str, alphabet: Alphabet) -> bool:
    return len(entry) <= LONGEST_WORD and alphabet.is_word(entry)


def _account_for(skipped: Sequence[str], entries: int, source: Source, alphabet: Alphabet) -> None:
    """If most entries are not words, allowing for a title, then the file is of some other kind."""
    rule = _describe_skipped(skipped, alphabet)
    if len(skipped) - 1 > entries - len(skipped):
        raise InputError(
            f"{source.path} does not look like a word list: {len(skipped):,} of its {entries:,} entries are not {rule}"
        )
    verb = "is" if len(skipped) == 1 else "are"
    _log.info("Skipped %s of %s that %s not %s", _entries(skipped), source.name, verb, rule)


def _describe_skipped(skipped: Sequence[str], alphabet: Alphabet) -> str:
    """What a word must be, with an example of what is not, and the option that would take it."""
    any_character = alphabet._replace(tiles="characters")
    takeable = next((entry for entry in skipped if _is_playable(entry, any_character)), "")
    example = takeable or next(filter(None, skipped), "")
    rule = f"1 to {LONGEST_WORD} {alphabet.tile_name} and nothing else"
    if example:
        rule += f". One is {quoted(example)}"
    return f"{rule}.{' With --tiles characters that is a word.' if takeable else ''}"


def _note_layout(layout: Layout, source: Source) -> None:
    if layout.titles:
        _log.info("Skipped %s in %s, as a heading.", listed(layout.titles), source.name)
    if layout.has_affixes:
        _log.info("%s is a Hunspell dictionary. Its affixes are not applied, so only its stems are read.", source.name)


def _note_unknown(others: Sequence[str], source: Source) -> None:
    if others:
        example = quoted(others[0])
        _log.info("Skipped %s of %s with no word of this game, such as %s.", _entries(others), source.name, example)


def _entries(entries: Sequence[str]) -> str:
    return "1 entry" if len(entries) == 1 else f"{len(entries):,} entries"
