"""Arrays and objects as web games keep them: JSON, or the same as a line of JavaScript or Python."""

import json
import re
from typing import Any

_COMMENT = r"//[^\n]*|/\*.*?\*/"
_DECLARATION = r"(?:export\s+)?(?:default\b|(?:(?:const|let|var)\s+)?[\w$.]+\s*(?::[^=\n]{1,60})?=)"
_OPENING = re.compile(
    rf"(?>\s+|{_COMMENT}|['\"]use strict['\"];?)*+(?:{_DECLARATION}\s*(?:new Set\(|Object\.freeze\()?\s*)?(?=[\[{{])",
    re.DOTALL | re.IGNORECASE,
)
_CLOSING = re.compile(
    rf"(?>[\s;)]+|{_COMMENT}|as const|\.sort\(\)|export default [\w$]+|module\.exports ?= ?[\w$]+)*+",
    re.DOTALL | re.IGNORECASE,
)
_TOKEN = re.compile(
    rf"""(?P<double>"(?:[^"\\\n]|\\.)*+")|'(?P<single>(?:[^'\\\n]|\\.)*+)'|(?<![\w$])(?P<key>[\w$]++)(?=\s*:)"""
    rf"|{_COMMENT}|,(?=(?>\s+|{_COMMENT})*+[\]}}])",
    re.DOTALL,
)
_SOURCE_LINE = re.compile(r"^\s*(?:import|export|const|let|var)\s.*[\[{=]|^\s*[\[{]\s*[\"']", re.MULTILINE)


def _as_json(token: re.Match[str]) -> str:
    if (text := token["key"] or token["single"]) is not None:
        return '"' + re.sub(r"\\?([\"'])", lambda quote: '\\"' if quote[1] == '"' else "'", text) + '"'
    return token["double"] or "\n" * token[0].count("\n")


def holds_literal(text: str) -> bool:
    return _OPENING.match(text[:10_000]) is not None or _SOURCE_LINE.search(text[:1000]) is not None


def read_literal(text: str) -> Any:
    """Raises ValueError with the cause and its line. Nothing is ever run."""
    if not (opening := _OPENING.match(text[:10_000])):
        raise ValueError("it has other text before its JSON; keep just the array")
    text = "\n" * opening[0].count("\n") + text[opening.end() :]
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError:
            text = _TOKEN.sub(_as_json, text)
        value, end = json.JSONDecoder().raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}: it is not valid JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise ValueError("its JSON is nested too deeply, or has too long a number") from None
    if not _CLOSING.fullmatch(text, end):
        raise ValueError(f"line {1 + text.count(chr(10), 0, end)}: more follows its array or object; keep just one")
    return value
