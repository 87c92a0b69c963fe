"""A player for a host engine's own dictionary, shared by all agents in a process."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial, reduce
from itertools import chain
from pathlib import Path

from .. import GuesstreeError, InputError, printable
from ..db import SHIPPED, Located, Location, database_path, revision
from ..db.finding import answering, located, read_first
from ..db.misses import why_missed
from ..dictionaries import LONGEST_WORD, Alphabet, fingerprint
from ..dictionaries.alphabets import fold_table, read_fold
from ..games import Game, Node, Rules, Turn
from .player import History, Player
from .situations import possibly_tied

_WAIT_SECONDS = 2  # for a database that is being written
_UNSAID_BY_HOSTS = "words", "weights", "objective", "opener"

_log = logging.getLogger(__name__)


class HostedPlayer:
    """Takes and gives words as the host spells them, and always has a word to give."""

    def __init__(self, dictionary: frozenset[str], rules: Rules) -> None:
        self._dictionary = sorted(dictionary)
        self._spell, fold = _casing("".join(dictionary))
        self._rules = replace(rules, fold=fold)
        self._spelling = {self._spell(word): word for word in self._dictionary}
        words = tuple(sorted(word for word in self._spelling if _is_searchable(word)))
        self._player = Player(Game(self._rules, words, words)) if words else None
        self._revision: object = None
        self._last_miss = ""

    def consult(self, db: Location) -> None:
        """Take up the stored tree for this dictionary, if the database has changed since the last look."""
        paths = [SHIPPED]
        with _playing_on():
            paths.insert(0, database_path(db))
        if self._player and (latest := revision(paths[0])) != self._revision:
            self._player.tree, self._revision = _stored_tree(self._player.game, paths), latest
            if not self._player.tree and len(paths) > 1:
                self._explain_miss(self._player.game, paths[0])

    def _explain_miss(self, game: Game, path: Path) -> None:
        cause = why_missed(game, path, _UNSAID_BY_HOSTS, wait=0)
        if cause and cause != self._last_miss:
            _log.warning("No strategy is stored for this dictionary, so play is live. %s", printable(cause))
        self._last_miss = cause

    def turn(self, guess: str, feedback: str) -> Turn:
        return Turn(self._spell(guess), feedback)

    def guess(self, history: History, rejected: Collection[str] = ()) -> str:
        if self._player and not rejected and (word := self._player.guess(history)):
            return self._spelling[word]
        played = {turn.guess for turn in history}
        fresh = (self._spelling[word] for word in self._last_resorts(history) if word not in played)
        in_rotation = self._dictionary[len(rejected) % len(self._dictionary) :][:1] if self._dictionary else [""]
        return next(chain((word for word in fresh if word not in rejected), in_rotation))

    def _last_resorts(self, history: History) -> Iterable[str]:
        """Legal words, from those that fit every turn to those that only might."""
        rules = self._rules
        if self._player:
            yield from self._player.situation(history).answers
        others = [word for word in self._spelling if not _is_searchable(word)]
        yield from (word for word in others if all(rules.feedback(guess, word) == marks for guess, marks in history))
        if self._player:
            yield from reduce(partial(possibly_tied, rules), history, list(self._player.game.answers))
        yield from (word for word in self._spelling if rules.allows(word, history))


hosted_player = lru_cache(maxsize=8)(HostedPlayer)


def _is_searchable(word: str) -> bool:
    return 0 < len(word) <= LONGEST_WORD and word.isprintable()


def _casing(text: str) -> tuple[Callable[[str], str], str]:
    """The way to a word's one spelling and the fold that goes with it, unless they change what the host compares."""
    with suppress(InputError):
        spell, letters = Alphabet().for_text(text).spell, set(text)
        fold = read_fold("", spell(text))
        tiles = {spell(letter).translate(fold_table(fold)) for letter in letters}
        if len(tiles) == len(letters) and len(spell(text)) == len(text):
            return spell, fold
    return str, ""


@contextmanager
def _playing_on() -> Iterator[None]:
    try:
        yield
    except GuesstreeError as error:
        _log.warning("%s Playing without it.", error)


def _stored_tree(game: Game, paths: list[Path]) -> Node | None:
    """A host does not say which words are answers, so a strategy is known by its allowed guesses."""
    rules, found = game.rules, list[Located]()
    wanted = {name: value for name, value in vars(rules).items() if name != "objective"}
    lists = dict.fromkeys([game.guesses_id, fingerprint(list(filter(Alphabet().is_word, game.guesses)))])
    for path in paths:
        with _playing_on():
            found += (each for words in lists for each in located([path], _WAIT_SECONDS, guesses_id=words, **wanted))
    # Of the games that fit, the likeliest has the most answers, no weights, and then the host's objective.
    games = defaultdict[tuple[object, ...], list[Located]](list)
    for each in found:
        stored = each.strategy
        games[-stored.answers, stored.weights_id, stored.objective != rules.objective, stored.answers_id].append(each)
    for likeliest in sorted(games):
        for choice in answering(games[likeliest], None) or answering(games[likeliest], _best_opener(games[likeliest])):
            with _playing_on():
                if read := read_first([choice], lambda reader, strategy: reader.tree(strategy), _WAIT_SECONDS):
                    return read[1]
    return None


def _best_opener(strategies: list[Located]) -> str:
    return min((each.strategy for each in strategies), key=lambda strategy: strategy.rank).opener
