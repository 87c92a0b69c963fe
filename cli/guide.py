"""The dialogue of `assist` and `daily`."""

import re
from dataclasses import replace

import click

from .. import InputError
from ..dictionaries import Alphabet
from ..dictionaries.commonness import level_of
from ..games import Game, Turn
from ..games.typed import as_turns, parse_feedback
from ..solver import Advice, advise, best_guesses, review
from ..solver.advice import split_words_left
from .next import print_ranking
from .output import ask, counted, describe_advice, describe_turn, print_left, print_words
from .review import print_review

_SHOWN_UNASKED, _SHOWN, _UNLISTED_SHOWN = 12, 24, 6
_TOP = 5


class Guide:
    """Advises on one game after another. A ban lasts for all of them."""

    def __init__(self, game: Game, db: str | None, time_limit: float) -> None:
        self._game, self._db, self._time_limit = game, db, time_limit
        self._history: list[Turn] = []
        self._word = ""  # that the next feedback is for
        self._advice: dict[tuple[Turn, ...], Advice] = {}
        self.instructions = (
            f"Type the feedback ({game.rules.variant.feedback_help}), or your own word and its feedback.\n"
            "Also: no (the word is refused), undo, new, left, top, help, quit."
        )

    def find_secret(self) -> str | None:
        """Guide a new game to its end. None if the player leaves first."""
        self._go_to([])
        while (line := ask(f"{len(self._history) + 1} {self._word}")) is not None:
            if line.lower().removeprefix("/") in ("quit", "exit"):
                break
            try:
                self._obey(line)
            except InputError as error:
                click.echo(f"{error} Try again, or undo.")
            if self._advice_after(self._history).solved:
                return self._history[-1].guess
        return None

    def review(self) -> None:
        """Of the game that has just ended."""
        try:
            result = review(self._game, [turn.guess for turn in self._history], self._db, self._time_limit)
        except InputError as error:
            click.echo(f"This game cannot be reviewed. {error}")
        else:
            click.echo()
            print_review(self._game, result)

    def _obey(self, line: str) -> None:
        game, history = self._game, self._history
        match line.lower().removeprefix("/").split():
            case ["help" | "?"]:
                click.echo(self.instructions)
            case ["left"]:
                self._show_left()
            case ["left", "all"]:
                answers, others = split_words_left(game, history)
                print_left([*answers, *others], len(answers))
            case ["top"]:
                print_ranking(game, history, best_guesses(game, history, _TOP, self._db, self._time_limit), _TOP)
            case ["new"]:
                self._go_to([])
            case ["undo" | "u"]:
                self._go_to(history[:-1])
            case ["no"]:
                self._ban(self._word)
            case ["no", word] if game.spelling(word) in game.allowed:
                self._ban(game.spelling(word))
            case _:
                self._take(_understand(game, self._word, line))

    def _take(self, entered: Turn | str) -> None:
        rules, history = self._game.rules, self._history
        word = entered if isinstance(entered, str) else entered.guess
        if isinstance(entered, str) and len(history) >= rules.max_guesses:  # the host has shown the secret
            entered = Turn(word, rules.winning(word))
        if reason := rules.breach(word, history):
            click.echo(f"{word} breaks {rules.mode} mode: {reason}.")
        if isinstance(entered, str):
            self._word = word
            return
        self._advice_after([*history, entered])  # a turn that no word fits is refused here
        click.echo(describe_turn(self._game, entered))
        self._go_to([*history, entered])

    def _ban(self, word: str) -> None:
        game = self._game
        if word in game.opening:
            game = replace(game, opener=None, follow_ups=())
        game = game.without({word})
        advice = advise(game, self._history, self._db, self._time_limit)
        self._game, self._advice = game, {tuple(self._history): advice}
        click.echo(f"{word} is left out from now on. To start without it, add --ban {word}.")
        self._go_to(self._history)

    def _advice_after(self, history: list[Turn]) -> Advice:
        if (turns := tuple(history)) not in self._advice:
            self._advice[turns] = advise(self._game, turns, self._db, self._time_limit)
        return self._advice[turns]

    def _go_to(self, history: list[Turn]) -> None:
        advice = self._advice_after(history)
        self._history, self._word = history, advice.guess
        turns = self._game.rules.max_guesses - len(history)
        if advice.solved:
            late = ", which is past the limit" if turns < 0 else ""
            click.echo(f"Solved in {counted(len(history), 'guess')}{late}.")
            return
        if advice.note:
            click.echo(advice.note)
        if 1 < advice.remaining <= _SHOWN_UNASKED:
            print_words("Left", self._likeliest_left()[0])
        if turns == 1:
            click.echo("This is your last guess.")
        elif turns <= 0:
            click.echo("No guesses are left, so the game is lost. Type the secret if it is shown, or carry on.")
        click.echo(f"Play {describe_advice(advice)}")

    def _likeliest_left(self) -> tuple[list[str], list[str]]:
        """Of answers with one weight, the commoner English words come first."""
        answers, others = split_words_left(self._game, self._history)
        if answers[0] in self._game.answers:
            answers.sort(key=lambda word: (-self._game.weight_of(word), level_of(word)))
        return answers, others

    def _show_left(self) -> None:
        answers, others = self._likeliest_left()
        print_words("Left", answers, _SHOWN)
        print_words("Unlisted", others, _UNLISTED_SHOWN)
        if len(answers) > _SHOWN or len(others) > _UNLISTED_SHOWN:
            click.echo("`left all` shows every one.")


def _understand(game: Game, suggested: str, line: str) -> Turn | str:
    """A whole turn, or just the player's own word, whose feedback is still to come."""
    first, *rest = re.sub(r"^(\w{2,})[,:]", r"\1 ", line).split()
    is_word = Alphabet().is_word(first) or game.spelling(first) in game.allowed
    if rest and is_word and (len(first) > 1 or first.upper() not in "GYBXRTID"):
        return as_turns(game, [(first, " ".join(rest))])[0]
    try:
        return Turn(suggested, parse_feedback(game, suggested, line))
    except InputError:
        if rest or not is_word or game.word(first) not in game.allowed:
            raise
        return game.word(first)
