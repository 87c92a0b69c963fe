"""The service's view of the stored strategies, held in memory and read again when the file changes."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from fastapi import HTTPException

from ..db import Location, Reader, Strategy, list_strategies, revision, shelves
from ..games import Game, Node

_TREES_KEPT = 16


class Entry(NamedTuple):
    path: Path
    strategy: Strategy


class Loaded(NamedTuple):
    entry: Entry
    game: Game
    tree: Node


class Catalogue:
    def __init__(self, db: Location) -> None:
        self._paths = shelves(db)
        self._version: object = object()
        self._entries: dict[str, Entry] = {}
        self._loaded: dict[Entry, Loaded] = {}
        self._reading = asyncio.Lock()

    async def entries(self) -> dict[str, Entry]:
        """By key. While the file is being read, which may mean waiting for a build, the last view serves."""
        version = revision(self._paths[0])
        if version != self._version and not (self._reading.locked() and self._entries):
            async with self._reading:
                self._entries, self._version = await asyncio.to_thread(self._read_entries), version
        return self._entries

    def _read_entries(self) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for path in self._paths:
            for strategy in list_strategies(path):
                rival = entries.get(strategy.key)
                if not rival or strategy.is_better_than(rival.strategy):
                    entries[strategy.key] = Entry(path, strategy)
        return entries

    async def load(self, key: str) -> Loaded:
        entry = (await self.entries()).get(key)
        if entry is None:
            raise HTTPException(404, "No strategy has that key. /api/strategies lists them.")
        if entry not in self._loaded:
            loaded = await asyncio.to_thread(_read_tree, entry)
            self._loaded = dict([*self._loaded.items(), (entry, loaded)][-_TREES_KEPT:])
        return self._loaded[entry]


def _read_tree(entry: Entry) -> Loaded:
    with Reader.open(entry.path) as reader:
        strategy = reader.strategy(entry.strategy.key)  # a build may just have bettered it
        if strategy is None:
            raise HTTPException(404, "That strategy has just been removed.")
        return Loaded(Entry(entry.path, strategy), reader.game(strategy), reader.tree(strategy))
