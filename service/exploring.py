"""The routes that look into a stored tree."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from fastapi import FastAPI, HTTPException, Request

from ..games import Node, Turn
from .catalogue import Catalogue
from .models import Branch, Hardest, Step, TreeNode, WordPath
from .queries import TURNS, Parameter, Query

_NODE = Query(*TURNS)
_PATH = Query(Parameter("word", "One of the answers.", {"type": "string"}))
_HARDEST = Query(*TURNS, Parameter.number("count", "How many words.", 1, 20, 1000))


def add_exploring_routes(app: FastAPI, catalogue: Catalogue) -> None:
    @app.get("/api/strategies/{key}/node", **_NODE.documented)
    async def tree_node(key: str, request: Request) -> TreeNode:
        """The node that some turns lead to, with its children."""
        _, game, tree = await catalogue.load(key)
        node = _follow(tree, history := _NODE.history(request, game))
        children = sorted(node.children.items(), key=lambda branch: -branch[1].answers)
        return TreeNode(
            **_figures(node),
            may_win=node.may_win,
            histogram=dict(sorted(Counter(len(history) + length for length in node.game_lengths()).items())),
            children=[Branch(feedback=feedback, **_figures(child)) for feedback, child in children],
        )

    @app.get("/api/strategies/{key}/path", **_PATH.documented)
    async def word_path(key: str, request: Request) -> WordPath:
        """The tree's guesses and their feedback, on the way to a word."""
        _, game, node = await catalogue.load(key)
        word, steps = game.word(_PATH.one(request, "word")), list[Step]()
        while True:
            feedback = game.rules.feedback(node.guess, word)
            steps.append(Step(guess=node.guess, feedback=feedback, remaining=node.answers))
            if node.guess == word and node.may_win:
                return WordPath(word=word, path=steps, guesses=len(steps), won=len(steps) <= game.rules.max_guesses)
            if feedback not in node.children:
                cause = "is an allowed guess, but not" if word in game.allowed else "is not"
                raise HTTPException(404, f"{word} {cause} one of this strategy's answers.")
            node = node.children[feedback]

    @app.get("/api/strategies/{key}/hardest", **_HARDEST.documented)
    async def hardest_words(key: str, request: Request) -> list[Hardest]:
        """The answers that take longest, of those that are left after some turns."""
        _, game, tree = await catalogue.load(key)
        node, count = _follow(tree, history := _HARDEST.history(request, game)), _HARDEST.number(request, "count")
        found: list[Hardest] = []
        for guesses, level in reversed(list(enumerate(node.levels(), len(history) + 1))):
            words = sorted(each.guess for each in level if each.may_win) if len(found) < count else []
            won = guesses <= game.rules.max_guesses
            found += (Hardest(word=word, guesses=guesses, won=won) for word in words[: count - len(found)])
        return found


def _follow(tree: Node, history: Sequence[Turn]) -> Node:
    if not (node := tree.follow(history)):
        raise HTTPException(404, "Those turns are not in the stored tree.")
    return node


def _figures(node: Node) -> dict[str, Any]:
    return {"guess": node.guess, "answers": node.answers, "expected": node.expected, "lost": node.lost}
