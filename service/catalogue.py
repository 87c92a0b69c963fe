"""The service's view of the stored strategies, held in memory and read again when the file changes."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from async_lru import alru_cache
from cachetools import FIFOCache
from fastapi import HTTPException

from .. import InputError
from ..db import Located, Location, Reader, databases, revision
from ..db.finding import answering, first_guess, game_fields, located
from ..db.naming import stored_names, whole_key
from ..games import Game, Node, Turn
from ..solver import Advice

_TREES_KEPT = 16
_REPLIES_KEPT = 10_000
_READING_SECONDS = 1  # a reading that takes longer is waiting for a build


class Loaded(NamedTuple):
    entry: Located
    game: Game
    tree: Node


class Snapshot:
    """The strategies and their names, as they were at one revision of the user's database."""

    def __init__(self, db: Location) -> None:
        paths = databases(db)
        self.revision = revision(paths[0])  # first, so that a write during the reading is noticed later
        self.names = stored_names(db)
        self.by_key: dict[str, Located] = {}
        self.by_opener: dict[tuple[str, str | None], list[Located]] = {}  # for a key and a first guess
        self.replies = FIFOCache[tuple[str, bytes], bytes](_REPLIES_KEPT)  # to stored lookups, by path and query

        everything = located(paths)
        games = defaultdict[object, list[Located]](list)
        for each in everything:
            games[tuple(game_fields(each.strategy).values())].append(each)
        for _, strategy in everything:
            rivals = games[tuple(game_fields(strategy).values())]
            for opener in {None, *(each.strategy.opener for each in rivals)}:
                self.by_opener[strategy.key, opener] = answering(rivals, opener)
            own = self.by_opener[strategy.key, strategy.opener if strategy.fixed_opener else None]
            self.by_key[strategy.key] = next(each for each in own if each.strategy.key == strategy.key)

    def entry(self, name_or_key: str) -> Located:
        if exact := self.by_key.get(self.names.get(name_or_key, name_or_key)):
            return exact
        try:
            return self.by_key[whole_key(name_or_key, self.names, self.by_key)]
        except InputError as error:
            raise HTTPException(404, str(error)) from None


class Catalogue:
    def __init__(self, db: Location) -> None:
        self.path = databases(db)[0]
        self._last: Snapshot | None = None
        self._reading = asyncio.Lock()
        self._overdue_at = 0.0  # of the reading that is under way
        self.load_entry = alru_cache(_TREES_KEPT)(_load)

    def kept_reply(self, lookup: tuple[str, bytes]) -> bytes | None:
        reply = self._last.replies.get(lookup) if self._last else None
        return reply if reply and self._fresh() else None

    def _fresh(self) -> Snapshot | None:
        """The last snapshot, if the file has not changed since."""
        return self._last if self._last and self._last.revision == revision(self.path) else None

    async def snapshot(self) -> Snapshot:
        """Requests that come together get the same one. The last serves only while a build holds up the reading."""
        if self._last and self._reading.locked():
            try:
                async with asyncio.timeout_at(self._overdue_at), self._reading:
                    pass
            except TimeoutError:
                return self._last
        if fresh := self._fresh():
            return fresh
        async with self._reading:
            self._overdue_at = asyncio.get_running_loop().time() + _READING_SECONDS
            self._last = self._fresh() or await asyncio.to_thread(Snapshot, self.path)
        return self._last

    async def load(self, name_or_key: str) -> Loaded:
        return await self.load_entry((await self.snapshot()).entry(name_or_key))

    async def stored_advice(self, snapshot: Snapshot, loaded: Loaded, history: Sequence[Turn]) -> Advice | None:
        """From the first of the trees for that strategy's game that the turns are still on."""
        for choice in snapshot.by_opener.get((loaded.entry.strategy.key, first_guess(loaded.game, history)), ()):
            entry, _, tree = loaded if choice == loaded.entry else await self.load_entry(choice)
            if node := tree.follow(history):
                return Advice.from_node(loaded.game, entry.strategy, node, history)
        return None


async def _load(entry: Located) -> Loaded:
    return await asyncio.to_thread(_read_tree, entry)


def _read_tree(entry: Located) -> Loaded:
    with Reader.open(entry.path) as reader:
        strategy = reader.strategy(entry.strategy.key)  # a build may just have bettered it
        if strategy is None:
            raise HTTPException(404, "That strategy has just been removed.")
        return Loaded(Located(entry.path, strategy), reader.game(strategy), reader.tree(strategy))
