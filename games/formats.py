"""Trees as text: `paths`, `selby` and `json`."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .. import InputError, quoted
from ..dictionaries.lines import lines_of, require_within_limit, without_comments
from ..dictionaries.literals import holds_literal, read_literals
from .game import Game
from .rules import Rules, require_known
from .tree import FaultyPath, Figures, Node, replay
from .typed import is_feedback, parse_feedback
from .variant import Feedback, Turn

FORMATS = ("paths", "selby", "json")
LONGEST_GAME = 500  # guesses, in a tree that is read

_KNOWN = 'paths (salet,cadet), selby (salet BGBGG1 cadet GGGGG2) and json ({"guess": "salet", "map": ...})'
_DIGITS = str.maketrans("byg", "012")
_SELBY_STEP = re.compile(r"([A-Za-z=]+)(\d{1,3})")
_CELL_MARKS = str.maketrans(',;"', "   ")
_NO_MARKS = "="  # stands for feedback that is empty


class _Line(NamedTuple):
    """One game as a file gives it. `feedback` is what the file says each guess earns, if it does."""

    place: str
    guesses: list[str]
    feedback: list[Feedback]


def write_tree(root: Node, rules: Rules, form: str) -> str:
    if form == "paths":
        return "\n".join(
            map(",".join, sorted(root.paths(), key=lambda path: path[-1]))
        )  # Doddle allows no last newline
    if form == "selby":
        return "".join(_selby_lines(root, rules))
    require_known(form, FORMATS)
    try:
        return json.dumps(_json_node(root, rules), ensure_ascii=False) + "\n"
    except RecursionError:
        raise InputError("The tree is too deep for JSON. Use the paths format.") from None


def _selby_lines(root: Node, rules: Rules) -> Iterator[str]:
    """A line for each answer, with blanks for what it shares with the line above."""
    games = [[*history, Turn(node.guess, rules.winning(node.guess))] for history, node in root.walk() if node.may_win]
    above: list[str] = []
    for turns in sorted(games):
        items = [
            item for n, turn in enumerate(turns, 1) for item in (turn.guess, f"{turn.feedback.upper() or _NO_MARKS}{n}")
        ]
        shared = next((i for i, pair in enumerate(zip(items, above, strict=False)) if pair[0] != pair[1]), 0)
        yield " ".join([" " * len(item) for item in items[:shared]] + items[shared:]) + "\n"
        above = items


def _json_node(node: Node, rules: Rules) -> dict[str, Any]:
    branches: dict[Feedback, Any] = {rules.winning(node.guess): node.guess} if node.may_win else {}
    for feedback, child in node.children.items():
        branches[feedback] = _json_node(child, rules) if child.children else child.guess
    return {"guess": node.guess, "map": dict(sorted((key.translate(_DIGITS), to) for key, to in branches.items()))}


def read_tree(text: str, game: Game, form: str | None = None) -> tuple[Node, Figures]:
    """Parse and replay a tree, in the format that it appears to have unless one is named.

    An InputError names the first faulty line; for JSON, the faulty branch.
    """
    if not holds_literal(text):
        require_within_limit(text)
    form = require_known(form or _format_of(text, game), FORMATS)
    lines: list[_Line] = []
    misread: InputError | None = None
    try:
        for line in _READERS[form](text, game):
            _check_feedback(line, game.rules)
            lines.append(line)
            if len(lines) > len(game.answers):
                break  # the replay will name the answer that is repeated or unknown
    except InputError as error:
        misread = error  # a fault in an earlier line comes first
        if not lines:
            misread = InputError(f"{error}. It was read as {form}, and the known formats are {_KNOWN}")
    try:
        tree = replay([line.guesses for line in lines], game)
    except FaultyPath as fault:
        raise InputError(f"{lines[fault.index].place}: {fault}") from None
    except InputError as error:
        raise misread or error from None
    if misread:
        raise misread
    return tree


def _format_of(text: str, game: Game) -> str:
    if holds_literal(text):
        return "json"
    second = next((line for _, line in _numbered(text)), "").split(maxsplit=2)[1:2]
    return "selby" if any(_SELBY_STEP.fullmatch(item) and item not in game.allowed for item in second) else "paths"


def _numbered(text: str) -> Iterator[tuple[str, str]]:
    for line in lines_of(without_comments(text)):
        yield f"line {line.number}", line.bare


def _parsed(place: str, game: Game, guesses: list[str], feedback: list[str]) -> _Line:
    if len(guesses) > LONGEST_GAME:
        raise InputError(f"{place}: the game is longer than the limit of {LONGEST_GAME} guesses")
    try:
        words = [guess if guess in game.allowed else game.word(guess) for guess in guesses]
        return _Line(place, words, [parse_feedback(game, *turn) for turn in zip(words, feedback, strict=False)])
    except InputError as error:
        raise InputError(f"{place}: {str(error).rstrip('.')}") from None


def _check_feedback(line: _Line, rules: Rules) -> None:
    secret = line.guesses[-1]
    for guess, claimed in zip(line.guesses, line.feedback, strict=False):
        if claimed != (earned := rules.feedback(guess, secret)):
            raise InputError(
                f"{line.place}: {guess} against {secret} earns {earned or 'a win'}, not {claimed or 'a win'}"
            )


def _read_paths(text: str, game: Game) -> Iterator[_Line]:
    for place, line in _numbered(text):
        items = line.translate(_CELL_MARKS).split(maxsplit=2 * LONGEST_GAME)
        if _has_feedback(items, game):
            yield _parsed(place, game, items[::2], items[1::2])
        elif items:
            yield _parsed(place, game, items, [])


def _has_feedback(items: list[str], game: Game) -> bool:
    """Whether each guess has its feedback after it. Some words could be feedback too, and count as words."""
    turns = list(zip(items[::2], items[1::2], strict=False))
    if all(marks in game.allowed or game.spelling(marks) in game.allowed for _, marks in turns):
        return False
    return all(is_feedback(game, game.spelling(guess), marks) for guess, marks in turns)


def _read_selby(text: str, game: Game) -> Iterator[_Line]:
    """Each feedback ends in its turn's number, so indentation does not matter."""
    guesses: list[str] = []
    feedback: list[str] = []
    for place, line in _numbered(text):
        items = line.split(maxsplit=2 * LONGEST_GAME + 2)
        if first := items[0] not in game.allowed and _SELBY_STEP.fullmatch(items[0]):
            turn = int(first[2])
            if not 1 <= turn <= len(guesses):
                raise InputError(f"{place}: {quoted(items[0])} does not follow from the line above")
            items.insert(0, guesses[turn - 1])
        else:
            turn = 1
        del guesses[turn - 1 :], feedback[turn - 1 :]
        for guess, step in zip(items[::2], [*items[1::2], ""], strict=False):
            parts = _SELBY_STEP.fullmatch(step)
            if not parts or int(parts[2]) != len(guesses) + 1:
                raise InputError(f"{place}: {quoted(guess)} needs feedback that ends in {len(guesses) + 1} after it")
            guesses.append(guess)
            feedback.append(parts[1])
        yield _parsed(place, game, guesses, feedback)


def _json_root(text: str) -> Any:
    """Source may declare other things beside the tree."""
    values = read_literals(text)
    trees = [name for name, value in values.items() if isinstance(value, dict) and "guess" in value]
    if len(trees) > 1:
        raise InputError(f"it has several trees, such as {quoted(trees[0])} and {quoted(trees[1])}; keep just one")
    root = values[trees[0]] if trees else next(iter(values.values()))
    if isinstance(root, InputError):
        raise root
    return root


def _read_json(text: str, game: Game) -> Iterator[_Line]:
    stack: list[tuple[Any, list[str], list[str]]] = [(_json_root(text), [], [])]
    while stack:
        node, guesses, feedback = stack.pop()
        place = (
            f"after {quoted(' '.join(map(' '.join, zip(guesses, feedback, strict=True))))}" if guesses else "at the top"
        )
        if isinstance(node, str):
            won = guesses and game.spelling(guesses[-1]) == game.spelling(node)
            yield _parsed(place, game, guesses if won else [*guesses, node], feedback)
        elif isinstance(node, dict) and isinstance(node.get("guess"), str) and isinstance(node.get("map", {}), dict):
            branches = [(to, [*guesses, node["guess"]], [*feedback, key]) for key, to in node.get("map", {}).items()]
            stack += reversed(branches) if branches else [(node["guess"], guesses, feedback)]
        else:
            raise InputError(f'{place}: a node must be a word, or have a "guess" and a "map"')


_READERS: dict[str, Callable[[str, Game], Iterator[_Line]]] = {
    "paths": _read_paths,
    "selby": _read_selby,
    "json": _read_json,
}
