"""Arrays and objects as programs keep them: JSON, or the same among lines of JavaScript or Python. Nothing is run."""

import json
import re
from typing import Any

from .. import InputError
from .words import MOST_WORDS

_MOST_DECLARATIONS = 200  # each that is not JSON costs a pass over the file
_HEAD = 10_000  # characters that are enough to tell source by

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # from Markdown
_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)|(?<!\S)\#[^\n]*"
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_WRAPPER = r"(?:[\w.<> ]{1,40}\(\s*+)?"  # such as `new Set(` or `Object.freeze(`
_SOURCE = re.compile(
    rf"""\A(?>\s+|{_COMMENT})*+[\[{{]
    | ^[ \t]*+(?:import|export|const|let|var)[ ][^\n]*[\[{{=]
    | ^[ \t]*+[\[{{]\s*+["']
    | ^[\w$.:<>\[\], \t]{{1,100}}=\s*+{_WRAPPER}(?:[\[{{]|\(\s*+["']|["'`][^=]*\.split\()""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_TOKEN = re.compile(
    rf"""(?P<fence>`|"{{3}}|'{{3}})(?P<long>.*?)(?:(?P=fence)|\Z)
    | (?P<double>{_STRING}?)
    | '(?P<single>(?:[^'\\\n]|\\.)*+)'?
    | (?<![\w$])(?P<key>[\w$]++)(?=[ ]*+:)
    | (?:\.\.\.|(?<=[\[,\s])\*)(?P<spread>[\w$]++)
    | {_COMMENT}
    | ,(?=(?>\s+|{_COMMENT})*+[\]}})])""",
    re.DOTALL | re.VERBOSE,
)
_TUPLE_OR_SET = re.compile(rf"{_STRING}?|(?<![\w$])[({{](?P<items>\s*+{_STRING}(?:\s*+,\s*+{_STRING})++\s*+)[)}}]")
_DECLARATION = re.compile(
    rf"""(?: (?<![\w$])(?P<name>[\w$]++)[ ]*+= | "(?P<typed>[\w$]++)"[ ]*+:[\w<>\[\]|,. ]{{1,60}}=
           | export\s++default\b )
    \s*+{_WRAPPER}(?=[\[{{]|{_STRING}\s*+(?:\.\w++\(\)\s*+){{0,4}}\.split\()
    | (?P<skipped>{_STRING}?)""",
    re.VERBOSE,
)
_CLOSING = re.compile(r"[\s;]*+")
_REWORKED = re.compile(r"[\s)]*+(?:\+|\.(?:concat|filter|slice)\b)")
_EXTENDED = re.compile(r"(?<![\w$])([\w$]++)(?:[ ]*+\+=|\.(?:push|add|append|extend|update)\()")
_STARTS_AS_DATA = re.compile(r'\[\s*+(?:"|\{\s*+"|\[\s*+")')
_SPREAD = "..."


def holds_literal(text: str) -> bool:
    return _SOURCE.search(_FENCE.sub("", text[:_HEAD])) is not None


def read_literals(text: str) -> dict[str, Any]:
    """Each value by the name that is declared for it; a file of plain JSON has the name "".

    A list that cannot be read has an InputError as its value, as the user may want another.
    """
    text = _FENCE.sub("", text)
    try:
        try:
            return {"": json.loads(text)}
        except json.JSONDecodeError:
            text = _TUPLE_OR_SET.sub(_as_array, _TOKEN.sub(_as_json, text))
        return {"": _lone_value(text)} if text.lstrip().startswith(("[", "{")) else _declared_values(text)
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("its JSON is nested too deeply, or has too long a number") from None


def _as_json(token: re.Match[str]) -> str:
    """Line ends stay, so that an error can name its line."""
    line_ends = "\n" * token[0].count("\n")
    if token["long"] is not None:
        return line_ends + json.dumps(token["long"])
    if token["spread"]:
        return json.dumps({_SPREAD: token["spread"]})
    if (text := token["key"] or token["single"]) is not None:
        return '"' + text.replace("\\'", "'").replace('\\"', '"').replace('"', '\\"') + '"'
    return token["double"] or line_ends


def _as_array(token: re.Match[str]) -> str:
    return f"[{token['items']}]" if token["items"] else token[0]


def _lone_value(text: str) -> Any:
    value, end = _value_at(text, len(text) - len(text.lstrip()))
    if not _CLOSING.fullmatch(text, end):
        raise InputError(f"{_place(text, end)}: more follows its array or object; keep just one")
    return value


def _value_at(text: str, start: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: it is not valid JSON ({error.msg})") from None


def _declared_values(text: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    extended = set(_EXTENDED.findall(text))
    position = declarations = items = 0
    while found := _DECLARATION.search(text, position):
        position = found.end()
        if found["skipped"] is not None:
            continue
        name = found["name"] or found["typed"] or "default"
        if name in values:
            name += f"-{declarations + 1}"
        declarations += 1
        try:
            value, position = _declared_value(text, position, values)
            if value and name in extended:
                raise InputError(f"{_place(text, found.end())}: code adds to {name}, and code is never run")
            values[name] = value
            items += len(value)
        except InputError as error:
            if _STARTS_AS_DATA.match(text, found.end()) or not values:
                values[name] = error
        if declarations > _MOST_DECLARATIONS or items > 2 * MOST_WORDS:
            raise InputError("it declares too many arrays and objects, or too long ones; keep just one")
    if not values:
        raise InputError("it has other text before its JSON, or is code that declares no array; keep just the array")
    return values


def _declared_value(text: str, start: int, earlier: dict[str, Any]) -> tuple[Any, int]:
    value, end = _value_at(text, start)
    if _REWORKED.match(text, end):
        raise InputError(f"{_place(text, end)}: code changes its array, and code is never run")
    if isinstance(value, str):  # which the code goes on to split
        return re.findall(r"[^\s,;|]+", value), end
    if isinstance(value, dict):
        return value, end
    items = []
    for item in value:
        if not (isinstance(item, dict) and isinstance(item.get(_SPREAD), str)):
            items.append(item)
        elif isinstance(spread := earlier.get(item[_SPREAD]), list) and len(items) <= MOST_WORDS:
            items += spread
        else:
            raise InputError(f"{_place(text, start)}: its array takes in {item[_SPREAD]}, which cannot be read here")
    return items, end


def _place(text: str, position: int) -> str:
    number = 1 + text.count("\n", 0, position)
    return f"line {number}"
