"""The service's view of the stored strategies, held in memory and read again when the file changes."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from fastapi import HTTPException

from ..db import Located, Location, Reader, databases, revision
from ..db.finding import answering, first_guess, game_fields, located
from ..db.naming import shipped_names
from ..games import Game, Node, Turn
from ..solver import Advice

_TREES_KEPT, _REPLIES_KEPT = 16, 10_000


class Loaded(NamedTuple):
    entry: Located
    game: Game
    tree: Node


class _View(NamedTuple):
    by_key: dict[str, Located]
    by_opener: dict[tuple[str, str | None], list[Located]]  # for a key and a first guess, the trees that may answer
    replies: dict[tuple[str, bytes], bytes]  # to stored lookups, by key and query


class Catalogue:
    def __init__(self, db: Location) -> None:
        self._paths = databases(db)
        self.path, self.names = self._paths[0], shipped_names()
        self._version: object = object()
        self._view = _View({}, {}, {})
        self._loaded: dict[Located, Loaded] = {}
        self._reading = asyncio.Lock()

    async def entries(self) -> dict[str, Located]:
        """By key. While the file is being read, which may mean waiting for a build, the last view serves."""
        version = revision(self._paths[0])
        if version != self._version and not (self._reading.locked() and self._view.by_key):
            async with self._reading:
                self._view, self._version = await asyncio.to_thread(self._read_view), version
        return self._view.by_key

    def _read_view(self) -> _View:
        view, everything = _View({}, {}, {}), located(self._paths)
        games: dict[object, list[Located]] = {}
        for each in everything:
            games.setdefault(tuple(game_fields(each.strategy).values()), []).append(each)
        for _, strategy in everything:
            rivals = games[tuple(game_fields(strategy).values())]
            for opener in {None, *(each.strategy.opener for each in rivals)}:
                view.by_opener[strategy.key, opener] = answering(rivals, opener)
            own = view.by_opener[strategy.key, strategy.opener if strategy.fixed_opener else None]
            view.by_key[strategy.key] = next(each for each in own if each.strategy.key == strategy.key)
        return view

    async def replies(self) -> dict[tuple[str, bytes], bytes]:
        """A place to keep stored lookups, which lasts until the file changes."""
        await self.entries()
        if len(self._view.replies) >= _REPLIES_KEPT:
            self._view.replies.clear()
        return self._view.replies

    async def load(self, key: str) -> Loaded:
        entry = (await self.entries()).get(self.names.get(key, key))
        if entry is None:
            raise HTTPException(404, "No strategy has that key or name. /api/strategies lists them.")
        return await self._load(entry)

    async def advice(self, entry: Located, game: Game, history: Sequence[Turn]) -> Advice | None:
        """From the first of the trees for that entry's game that the turns are still on."""
        for choice in self._view.by_opener.get((entry.strategy.key, first_guess(game, history)), ()):
            loaded = await self._load(choice)
            if node := loaded.tree.follow(history):
                return Advice.from_node(game, loaded.entry.strategy, node, history)
        return None

    async def _load(self, entry: Located) -> Loaded:
        if (loaded := self._loaded.get(entry)) is None:
            loaded = await asyncio.to_thread(_read_tree, entry)
            self._loaded = dict([*self._loaded.items(), (entry, loaded)][-_TREES_KEPT:])
        return loaded


def _read_tree(entry: Located) -> Loaded:
    with Reader.open(entry.path) as reader:
        strategy = reader.strategy(entry.strategy.key)  # a build may just have bettered it
        if strategy is None:
            raise HTTPException(404, "That strategy has just been removed.")
        return Loaded(Located(entry.path, strategy), reader.game(strategy), reader.tree(strategy))
