"""A cheat sheet: the first few guesses of a tree, as text or as a page to print."""

import html
from collections.abc import Iterator, Sequence

from .rules import Rules
from .tree import Node
from .variant import Turn

SHEETS = ("sheet", "html")

_STYLE = """
body { margin: 1rem; font: 10pt/1.35 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 13pt; }
main div { break-inside: avoid; }
main .deeper { margin-left: 1.2em; font-size: 90%; }
code { white-space: pre-wrap; }
code span { print-color-adjust: exact; }
.green { background: #9fd6ae; } .yellow { background: #f7dd85; } .white { background: #eee; }
"""


def write_sheet(root: Node, rules: Rules, history: Sequence[Turn], title: str, form: str, depth: int) -> str:
    """`root` is the node after `history`. A line has a turn, the guess that follows, and the answers that are left."""
    after = f"After {' '.join(map(' '.join, history))}, play" if history else "Open with"
    advice = f"{after} {root.guess}. Then find your feedback: the next guess follows, with the answers left."
    lines = [(level, rules.show(turn), node) for level, turn, node in _branches(root, 0, depth - 1)]
    rows = [f"{'    ' * level}{''.join(text for text, _ in turn)}  {_move(node)}" for level, turn, node in lines]
    if form == "sheet":
        return "\n".join([title, advice, rules.variant.legend, "", *rows, ""])
    body = "\n".join(
        f"<div{' class=deeper' * level}><code>{_coloured(turn)}</code> <b>{html.escape(_move(node))}</b></div>"
        for level, turn, node in lines
    )
    title, advice = html.escape(title), html.escape(f"{advice} {rules.variant.legend}")
    head = f'<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{title}</title>'
    width = 2 + max(map(len, rows), default=20)
    content = f"<header><h1>{title}</h1><p>{advice}</p></header>\n<main style='columns: {width}ch'>\n{body}\n</main>"
    return f'<!doctype html>\n<html lang="en">{head}<style>{_STYLE}</style>\n{content}</html>\n'


def _branches(node: Node, level: int, levels: int) -> Iterator[tuple[int, Turn, Node]]:
    """Grey comes before yellow, and yellow before green; shorter edit lists come first."""
    for feedback in sorted(node.children, key=lambda marks: (len(marks), marks.replace("g", "z"))):
        yield level, Turn(node.guess, feedback), node.children[feedback]
        if level + 1 < levels:
            yield from _branches(node.children[feedback], level + 1, levels)


def _move(node: Node) -> str:
    return f"{node.guess} ({node.answers:,})"


def _coloured(pieces: Sequence[tuple[str, str | None]]) -> str:
    return "".join(
        f"<span class={colour}>{html.escape(text)}</span>" if colour else html.escape(text) for text, colour in pieces
    )
