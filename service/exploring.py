"""The routes that look into a stored tree."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

from fastapi import FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse

from .. import InputError
from ..games import Game, Node, Turn
from ..games.slips import intended_word, without_accents
from ..games.typed import parse_feedback
from .catalogue import Catalogue
from .models import Branch, Hardest, NoSuchAnswer, Step, TreeNode, WordPath
from .queries import BranchesQuery, HardestQuery, Key, PathQuery, TurnsQuery


def add_exploring_routes(app: FastAPI, catalogue: Catalogue) -> None:
    @app.get("/api/strategies/{key}/node")
    async def tree_node(key: Key, query: Annotated[TurnsQuery, Query()]) -> TreeNode:
        """The node that some turns lead to, with its children."""
        _, game, tree = await catalogue.load(key)
        history = query.history(game)
        node = _follow(tree, history)
        counts, weights = Counter[int](), Counter[int]()
        for guesses, words in enumerate(_answers_by_level(node), len(history) + 1):
            if words:
                counts[guesses] = len(words)
                weights[guesses] = sum(map(game.weight_of, words))
        return TreeNode(
            **_figures(node),
            may_win=node.may_win,
            histogram=counts,
            chances={guesses: weight / node.weight for guesses, weight in weights.items()},
            children=_branches(node),
        )

    @app.get("/api/strategies/{key}/branches")
    async def find_branches(key: Key, query: Annotated[BranchesQuery, Query()]) -> list[Branch]:
        """The children of a node whose feedback or next guess starts with some text. Exact feedback comes first."""
        _, game, tree = await catalogue.load(key)
        node = _follow(tree, query.history(game))
        feedback = _start_of_feedback(game, node.guess, query.find)
        guess = without_accents(game.spelling(query.find))
        found = [
            each
            for each in _branches(node)
            if (feedback and each.feedback.startswith(feedback)) or without_accents(each.guess).startswith(guess)
        ]
        return sorted(found, key=lambda each: each.feedback != feedback)

    @app.get("/api/strategies/{key}/path", response_model=WordPath, responses={404: {"model": NoSuchAnswer}})
    async def word_path(key: Key, query: Annotated[PathQuery, Query()]) -> WordPath | JSONResponse:
        """The tree's guesses and their feedback, on the way to a word."""
        _, game, node = await catalogue.load(key)
        word = game.word(query.word)
        steps: list[Step] = []
        while True:
            feedback = game.rules.feedback(node.guess, word)
            steps.append(Step(guess=node.guess, feedback=feedback, remaining=node.answers))
            if node.guess == word and node.may_win:
                return WordPath(word=word, path=steps, guesses=len(steps), won=len(steps) <= game.rules.max_guesses)
            if feedback not in node.children:
                return await asyncio.to_thread(_no_such_answer, game, word)
            node = node.children[feedback]

    @app.get("/api/strategies/{key}/hardest")
    async def hardest_words(key: Key, query: Annotated[HardestQuery, Query()]) -> list[Hardest]:
        """The answers that are left after some turns, those that take longest first, a page at a time."""
        _, game, tree = await catalogue.load(key)
        history = query.history(game)
        levels = list(enumerate(_answers_by_level(_follow(tree, history)), len(history) + 1))
        longest_first = ((word, guesses) for guesses, words in reversed(levels) for word in sorted(words))
        return [
            Hardest(word=word, guesses=guesses, won=guesses <= game.rules.max_guesses)
            for word, guesses in islice(longest_first, query.offset, query.offset + query.count)
        ]


def _follow(tree: Node, history: Sequence[Turn]) -> Node:
    if not (node := tree.follow(history)):
        raise HTTPException(404, "Those turns are not in the stored tree.")
    return node


def _figures(node: Node) -> dict[str, Any]:
    return {"guess": node.guess, "answers": node.answers, "expected": node.expected, "lost": node.lost}


def _branches(node: Node) -> list[Branch]:
    branches = [Branch(feedback=feedback, **_figures(child)) for feedback, child in node.children.items()]
    return sorted(branches, key=lambda each: -each.answers)


def _answers_by_level(node: Node) -> Iterator[list[str]]:
    """Those that the node's own guess finds, then those that take one more, and so on."""
    for level in node.levels():
        yield [each.guess for each in level if each.may_win]


def _start_of_feedback(game: Game, guess: str, typed: str) -> str:
    """Empty if the text cannot be that. Only whole feedback can be parsed, so what is missing is filled in first."""
    typed = typed.strip().lower().removeprefix(f"{guess} ")
    filler = game.rules.winning(guess)
    for missing in range(len(filler) + 1):
        with suppress(InputError):
            whole = parse_feedback(game, guess, typed + filler[:missing])
            return whole[: len(whole) - missing]
    return ""


def _no_such_answer(game: Game, word: str) -> JSONResponse:
    cause = "is an allowed guess, but not" if word in game.allowed else "is not"
    detail = f"{word} {cause} one of this strategy's answers."
    return JSONResponse(
        NoSuchAnswer(detail=detail, suggestion=intended_word(game, word, game.answers)).model_dump(), 404
    )
