"""Finding the list of words among a file's arrays and objects."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from .. import InputError
from .alphabets import Alphabet
from .literals import read_literals
from .sources import Source, listed
from .tables import FIGURE, HEADINGS, Table

_KEYS, _VALUES = "keys", "values"  # an object's columns
_MOST_FIELDS = 20  # an object with more keys is a list of words, not a record or some settings
_DEEPEST = 10  # objects within objects


def list_in(text: str, source: Source, alphabet: Alphabet) -> list[str] | Table:
    """The list that the user chose, or the only one."""
    values = read_literals(text)
    is_alone = len(values) == 1
    lists: dict[str, Any] = {}
    for name, value in values.items():
        inner = dict(_lists_in(value, "" if is_alone else name, alphabet, _DEEPEST))
        lists |= {each or name: found for each, found in inner.items()}
    whole = next(iter(values.values()))
    if source.part.lower() == _KEYS and is_alone and isinstance(whole, dict) and _KEYS not in lists:
        return _read(whole, source, alphabet)
    if not lists:
        return _read(whole, source._replace(part=""), alphabet)  # for the cause
    if source.part and (len(lists) > 1 or source.part.lower() in map(str.lower, lists)):
        return _read(lists[source.chosen(lists)], source._replace(part=""), alphabet)

    rivals = [name for name, value in lists.items() if not _is_settings(value)] or list(lists)
    if len(rivals) > 1:
        raise InputError(f"it has several lists ({listed(rivals)}); {source.how_to_choose(rivals[0])}")
    return _read(lists[rivals[0]], source, alphabet)


def _lists_in(value: Any, name: str, alphabet: Alphabet, depth: int) -> Iterator[tuple[str, Any]]:
    """Each array or object that has words, by the keys that lead to it."""
    if isinstance(value, InputError):
        yield name, value
    if not isinstance(value, list | dict) or not value or not depth:
        return
    if isinstance(value, list) and not _is_lists_of_words(value, alphabet):
        if _has_words(value, alphabet):
            yield name, value
        return
    members = value if isinstance(value, dict) else {str(number): each for number, each in enumerate(value, 1)}
    if _is_index(members, alphabet):
        yield name, [word for words in members.values() for word in words]
        return
    inner = [
        found
        for key, member in members.items()
        for found in _lists_in(member, f"{name}.{key}" if name else key, alphabet, depth - 1)
    ]
    if _is_records(members) and not any(isinstance(found, list) for _, found in inner):
        inner = []
    if not inner and _has_words([*members, *members.values()], alphabet):
        yield name, members
    elif inner and len(members) > _MOST_FIELDS and _has_words(list(members), alphabet):
        yield name or _KEYS, members
    yield from inner


def _is_word(item: Any, alphabet: Alphabet) -> bool:
    return type(item) in (str, int) and alphabet.is_word(alphabet.spell(str(item)).strip())


def _has_words(items: list[Any], alphabet: Alphabet) -> bool:
    """Among the items, or among the cells of those that are rows."""
    for item in items:
        cells = item.values() if isinstance(item, dict) else item if isinstance(item, list) else [item]
        if any(_is_word(each, alphabet) for each in cells):
            return True
    return False


def _is_lists_of_words(items: list[Any], alphabet: Alphabet) -> bool:
    """Rather than the rows of a table, which are many and short, or have figures."""
    if not all(isinstance(item, list) for item in items) or len(items) > max(map(len, items)):
        return False
    return all(_is_word(each, alphabet) and not FIGURE.fullmatch(str(each)) for item in items for each in item[:2])


def _is_index(members: dict[str, Any], alphabet: Alphabet) -> bool:
    """One list that is filed by length, first letter, year or date."""
    for key, words in members.items():
        if not isinstance(words, list) or not _has_words(words, alphabet):
            return False
        is_date = len(key) >= len("2021") and FIGURE.fullmatch(key)
        if not is_date and not all(key.lower() in (str(len(str(word))), str(word)[:1].lower()) for word in words):
            return False
    return True


def _is_records(members: dict[str, Any]) -> bool:
    """Whether the values are objects with the same few fields, rather than each a list of words."""
    if len(members) < 2 or not all(isinstance(member, dict) for member in members.values()):
        return False
    fields = Counter(field for member in members.values() for field in member)
    if len(fields) > _MOST_FIELDS or any(map(str.isdecimal, fields)):
        return False
    fields_are_the_words = len(fields) > 1 and _lengths(fields) == 1 < _lengths(members)
    return 2 * max(fields.values(), default=0) > len(members) and not fields_are_the_words


def _is_settings(value: Any) -> bool:
    """Such as `{"version": 2, "language": "en"}`."""
    if not isinstance(value, dict) or len(value) > _MOST_FIELDS:
        return False
    return _lengths(value) > 1 and not all(type(each) in (int, float) for each in value.values())


def _lengths(words: Iterable[str]) -> int:
    return len(set(map(len, words)))


def _read(value: Any, source: Source, alphabet: Alphabet) -> list[str] | Table:
    if isinstance(value, InputError):
        raise value
    if not isinstance(value, list | dict) or not value:
        return []
    if isinstance(value, dict):
        if len(value) <= _MOST_FIELDS and any(isinstance(value.get(heading), str) for heading in HEADINGS):
            return _read([value], source, alphabet)  # a single record
        return _keyed_table(value, source, alphabet)
    if all(isinstance(item, dict) for item in value):
        return _table(value, alphabet).with_word_column(source, alphabet)
    if all(isinstance(item, list) for item in value):
        records = [{str(number): each for number, each in enumerate(row, 1)} for row in value]
        return _table(records, alphabet).with_word_column(source, alphabet)
    if any(isinstance(item, list | dict) for item in value):
        raise InputError("its JSON array must hold only strings, only arrays or only objects")
    if source.part:
        source.chosen([])
    return [_text(item, alphabet) for item in value]


def _keyed_table(members: dict[str, Any], source: Source, alphabet: Alphabet) -> Table:
    """The keys are the words, unless another column is as much like a list: few repeats, and no more lengths."""
    records = [{_KEYS: key} | (each if isinstance(each, dict) else {_VALUES: each}) for key, each in members.items()]
    table = _table(records, alphabet)
    columns = table.word_columns(alphabet)
    others = [{row[column] for row in table.body} - {""} for column in columns[1:]]
    has_rival = any(2 * len(words) > len(members) and _lengths(words) <= _lengths(members) for words in others)
    if not source.part and not has_rival and columns in ([], [0, *columns[1:]]):
        return table
    return table.with_word_column(source, alphabet)


def _table(records: list[dict[str, Any]], alphabet: Alphabet) -> Table:
    uses = Counter(field for record in records for field in record)
    fields = list(uses) if len(uses) <= _MOST_FIELDS else [field for field, _ in uses.most_common(_MOST_FIELDS)]
    body = [[_text(record.get(field), alphabet) for field in fields] for record in records]
    return Table([field.lower() for field in fields], body, len(fields))


def _text(value: Any, alphabet: Alphabet) -> str:
    return alphabet.spell(str(value)).strip() if type(value) in (str, int, float) else ""
