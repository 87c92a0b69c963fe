"""`guesstree assist`."""

import re

import click

from .. import InputError
from ..games import Game, Turn
from ..games.typed import as_turns, parse_feedback
from ..solver import Advice, advise, best_guesses, words_left
from ..solver.advice import LIVE_SECONDS
from .next import print_ranking
from .options import command, game_options, time_limit_option
from .output import ask, counted, describe_advice, describe_turn, print_left

_SHOWN_UNASKED = 12
_SHOWN = 200
_TOP = 5


@command("assist")
@game_options()
@time_limit_option(LIVE_SECONDS, "each live search")
def assist_command(game: Game, db: str | None, time_limit: float) -> None:
    """Guide a game that you play elsewhere.

    Type the feedback for the suggested word, or your own word and its feedback. Also: undo,
    new (another game), left (the words that fit), top (other good guesses), help and quit.
    """
    instructions = (
        f"Type the feedback ({game.rules.variant.feedback_help}), or your own word and its feedback.\n"
        "Also: undo, new, left, top, help, quit."
    )
    click.echo(instructions)
    history: list[Turn] = []
    advice = [advise(game, history, db, time_limit)]  # for each point in the history
    word = _announce(game, history, advice[-1])
    while (line := ask(f"{len(history) + 1} {word}")) is not None:
        try:
            match line.lower().removeprefix("/"):
                case "quit" | "exit":
                    return
                case "help" | "?":
                    click.echo(instructions)
                case "left":
                    print_left(words_left(game, history), advice[-1].remaining, _SHOWN)
                case "new":
                    del history[:], advice[1:]
                    word = _announce(game, history, advice[-1])
                case "top":
                    print_ranking(best_guesses(game, history, _TOP, db, time_limit), _TOP)
                case "undo" | "u":
                    if history:
                        del history[-1], advice[-1]
                    word = _announce(game, history, advice[-1])
                case _:
                    entered = _understand(game, word, line)
                    if isinstance(entered, str):
                        word = entered
                        continue
                    advice.append(advise(game, [*history, entered], db, time_limit))
                    history.append(entered)
                    click.echo(describe_turn(game, entered))
                    if advice[-1].solved:
                        late = ", which is past the limit" if len(history) > game.rules.max_guesses else ""
                        click.echo(f"Solved in {counted(len(history), 'guess')}{late}.")
                        return
                    word = _announce(game, history, advice[-1])
        except InputError as error:
            click.echo(f"{error} Try again, or undo.")


def _understand(game: Game, suggested: str, line: str) -> Turn | str:
    """A whole turn, or just the player's own word, whose feedback is still to come."""
    first, *rest = re.sub(r"^(\w{2,})[,:]", r"\1 ", line).split()
    is_word = first.isalpha() or game.spelling(first) in game.allowed
    if rest and is_word and (len(first) > 1 or first.upper() not in "GYBXRTID"):
        return as_turns(game, [(first, " ".join(rest))])[0]
    try:
        return Turn(suggested, parse_feedback(game, suggested, line))
    except InputError:
        if rest or not is_word or game.word(first) not in game.allowed:
            raise
        return game.word(first)


def _announce(game: Game, history: list[Turn], advice: Advice) -> str:
    if advice.note:
        click.echo(advice.note)
    if 1 < advice.remaining <= _SHOWN_UNASKED:
        print_left(words_left(game, history)[: advice.remaining], advice.remaining)
    if (turns := game.rules.max_guesses - len(history)) == 1:
        click.echo("This is your last guess.")
    elif turns <= 0:
        click.echo("No guesses are left, so the game is lost. Carry on to find the word, or type new or undo.")
    click.echo(f"Play {describe_advice(advice)}")
    return advice.guess
