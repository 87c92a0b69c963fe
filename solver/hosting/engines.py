"""Calling a user's agent as its course's engine does."""

import logging
import time
from abc import ABC, abstractmethod
from collections import Counter

from ... import quoted
from ...games import Game, Turn
from ...games.wordle import GREEN, YELLOW
from ..agents import TILES
from .courses import as_listed, in_french_order
from .guests import Guest
from .match import Match

_STATES = {tile: state for state, tile in TILES.items()}
_MOST_REPEATS = 100  # of one rejected word
_MOST_ROUNDS = 50  # of the dictionary; an agent that draws words at random needs a few

_log = logging.getLogger(__name__)


class Engine(ABC):
    def __init__(self, game: Game, guest: Guest) -> None:
        self._game, self._guest, self._has_warned = game, guest, False

    @abstractmethod
    def play(self, secret: str) -> Match: ...

    def _begin_turn(self, match: Match) -> None:
        turn = "in the call after the game" if match.over else f"on turn {match.used + 1}"
        self._guest.moment = f"{turn}, with the secret {match.secret}"

    def _warn_once(self, deed: str, consequence: str) -> None:
        if not self._has_warned:
            _log.warning("%s", self._guest.fault(deed, advice=f" {consequence}"))
        self._has_warned = True


class Cosc343(Engine):
    def __init__(self, game: Game, guest: Guest) -> None:
        super().__init__(game, guest)
        tiles = dict(zip(game.guesses, game.rules.packed(game.guesses), strict=True))
        letters = set("".join(tiles.values()))
        uses = Counter(map(str.upper, letters))
        capitals = str.maketrans({c: c.upper() for c in letters if len(c.upper()) == uses[c.upper()] == 1})
        self._shown = {word: each.translate(capitals) for word, each in tiles.items()}
        self._words = {shown: word for word, shown in self._shown.items()}
        self._letters = in_french_order(set("".join(self._words)))
        keywords = {"word_length": game.length, "num_guesses": game.rules.max_guesses, "mode": game.rules.mode}
        dictionary = [self._shown[word] for word in as_listed(game)]
        guest.call("make_wordle_agent", keywords | {"letters": self._letters, "dictionary": dictionary})

    def play(self, secret: str) -> Match:
        match = Match(self._game, secret)
        while not match.over:
            if (word := self._accepted_guess(match)) is None:  # it gives up
                match.used = self._game.rules.max_guesses
                return match
            match.record(word)
        self._perceive(match)
        return match

    def _perceive(self, match: Match) -> object:
        length = len(self._shown[match.secret])
        indexes, states = [-1] * length, [0] * length
        for guess, feedback in match.history[-1:]:
            indexes = [self._letters.index(letter) for letter in self._shown[guess]]
            states = [_STATES[tile] for tile in feedback]
        self._begin_turn(match)
        return self._guest.call("perceive", match.used, indexes, states)

    def _accepted_guess(self, match: Match) -> str | None:
        """A rejected word brings the same percepts again. The engine would go on without end."""
        end, last, repeats = time.monotonic() + self._guest.move_limit, "", 0
        for tries in range(1, _MOST_REPEATS + _MOST_ROUNDS * len(self._words)):  # noqa: B007 (the message has it)
            if (action := self._perceive(match)) is None:
                return None
            shown = self._spelled(action, len(self._shown[match.secret]))
            if (word := self._words.get(shown)) and self._accepts(word, match):
                return word
            repeats = repeats + 1 if shown == last else 1
            last = shown
            if repeats == _MOST_REPEATS or time.monotonic() > end:
                break
        reason = f"breaks {self._game.rules.mode} mode" if word else "is not in the dictionary"
        advice = f" The last, {shown}, {reason}."
        if time.monotonic() > end:
            advice += " If it needs more tries, raise --move-limit."
        raise self._guest.fault(f"gave {tries:,} illegal words in a row", advice=advice)

    def _spelled(self, action: object, length: int) -> str:
        if isinstance(action, list) and all(0 <= index < len(self._letters) for index in action):
            action = "".join(self._letters[index] for index in action)
        if not (isinstance(action, str) and len(action) == length and set(action) <= set(self._letters)):
            given = action["other"] if isinstance(action, dict) else repr(action)[:60]
            wanted = f" A guess is {length} of its `letters`, in their case, or a list of their indexes."
            raise self._guest.fault(f"returned {given}", advice=wanted)
        return action

    def _accepts(self, word: str, match: Match) -> bool:
        rules = self._game.rules
        if rules.allows(word, match.history):
            return True
        turn = Turn(self._shown[word], rules.feedback(word, match.secret))
        last = match.history[-1]._replace(guess=self._shown[match.history[-1].guess])
        if rules.mode != "hard" or not _passes_loose_check(last, turn):
            return False
        self._warn_once(f"played {word}", "That breaks the standard hard mode, but the course's engine allows it.")
        return True


def _passes_loose_check(last: Turn, new: Turn) -> bool:
    """The engine looks at the last turn alone. A copy of a yellow letter counts anywhere, and twice if it is yellow."""

    def yellows(turn: Turn) -> Counter[str]:
        return Counter(letter for letter, tile in zip(*turn, strict=True) if tile == YELLOW)

    greens_stay = all(now == GREEN for was, now in zip(last.feedback, new.feedback, strict=True) if was == GREEN)
    return greens_stay and yellows(last) <= Counter(new.guess) + yellows(new)


class Cmsi2130(Engine):
    def __init__(self, game: Game, guest: Guest) -> None:
        super().__init__(game, guest)
        self._shown = dict(zip(game.guesses, game.rules.packed(game.guesses), strict=True))
        self._words = {shown: word for word, shown in self._shown.items()}
        guest.call("make_distle_player", list(self._words))

    def play(self, secret: str) -> Match:
        match, rules = Match(self._game, secret), self._game.rules
        self._begin_turn(match)
        self._guest.call("start_new_game", rules.max_guesses)
        while not match.over:
            self._begin_turn(match)
            if (guess := self._guest.call("make_guess")) not in self._words:
                self._warn_once(f"played {quoted(guess)}", "A word that is not in the dictionary costs a turn.")
                match.used += 1
            elif edits := match.record(self._words[guess]).feedback:
                self._guest.call("give_feedback", guess, self._shown[secret], list(edits))
        return match


ENGINES: dict[str, type[Engine]] = {"wordle": Cosc343, "distle": Cmsi2130}
