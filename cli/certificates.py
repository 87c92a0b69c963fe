"""`guesstree certify` and `guesstree check`."""

from types import SimpleNamespace

import click

from .. import InputError, printable
from ..builder import certify
from ..games import Game
from ..ledger import OBJECTIVES
from .options import command, game_options, jobs_option, json_option
from .output import counted, describe_figures, print_json
from .progress import share_bar

# These may be tiles, but they look like spaces, and so could make a word pass for a sentence.
_ESCAPED_BLANKS = {point: f"\\u{point:04x}" for point in (0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0)}


@command("certify")
@game_options()
@click.option("--output", "-o", metavar="FILE", required=True, help="The certificate to write.")
@jobs_option
@json_option
def certify_command(game: Game, db: str | None, output: str, jobs: int | None, as_json: bool) -> None:
    """Write a certificate: a proof of a game's optimum that `check` can check without the search.

    The game must be proved already. Writing takes longer than proving did, often many times as long.

    \b
    guesstree certify --opener salet -o salet.cert
    """
    with share_bar("Writing the proof") as show:
        strategy, positions, size = certify(game, output, db, jobs=jobs, on_progress=show)
    if as_json:
        print_json(strategy.summary() | {"file": output, "positions": positions, "bytes": size})
    else:
        sizes = f"{counted(positions, 'position')}, {counted(size, 'byte')}"
        click.echo(printable(f"{output}: a proof of {strategy.opener}, score {strategy.score:,} ({sizes})"))


@command("check")
@click.argument("file")
@game_options(optional=True)
@json_option
def check_command(game: Game | None, file: str, db: str | None, as_json: bool) -> None:
    """Check a certificate, and say what it proves. It needs no database.

    Given game options, it also checks that the certificate is for that game. The exit status is 1
    for a proof that does not hold or is for another game, and 2 for a file that cannot be read, or
    that there is too little memory to check.

    \b
    guesstree check salet.cert --words wordle --opener salet
    """
    try:
        from ..checker import check  # it needs NumPy, which `--help` must do without

        with share_bar("Checking") as show:
            fields = check(file, game, show).summary()
    except MemoryError:  # any other failure's status is 1, which here would call the proof false
        raise InputError(f"There is too little memory to check {file}, so it is neither proved nor refuted.") from None
    except ModuleNotFoundError:
        raise  # a matter of the install, and not of memory
    except (ImportError, OSError) as error:  # as when a library does not fit into memory
        raise InputError(
            f"The checker cannot run, perhaps for lack of memory, so {file} is neither proved nor refuted: {error}"
        ) from None
    proved = SimpleNamespace(**fields, mean=fields["score"] / fields["weight"], optimal=True)
    if as_json:
        print_json(vars(proved))
    else:
        click.echo("\n".join(map(printable, _statement(proved))).translate(_ESCAPED_BLANKS))


def _statement(it: SimpleNamespace) -> list[str]:
    opening, is_weighted = " ".join(it.opening), it.weight > it.answers
    subject = f"strategy that opens with {opening}" if opening else "strategy"
    lost_weight = f", weighing {it.lost_weight:,}" if is_weighted else ""
    fold = f", fold {it.fold}" if it.fold else ""
    long_tiles = f", long tiles {it.long_tiles}" if it.long_tiles else ""
    rules = f"{it.game.capitalize()}, {it.mode}, limit {it.max_guesses}, objective {it.objective}{fold}{long_tiles}"
    lines = [
        f"Proved: no {subject} {OBJECTIVES[it.objective].better(is_weighted)}.",
        f"  Tree     {it.opener}: {describe_figures(it)}{lost_weight}",
        f"  Rules    {rules}",
        f"  Opener   {f'{opening}, fixed' if opening else 'any'}",
        f"  Answers  {it.answers:,}, SHA-256 {it.answers_id}",
        f"  Guesses  {it.guesses:,}, SHA-256 {it.guesses_id}",
    ]
    if is_weighted:
        lines.append(f"  Weights  {it.weight:,} in all, SHA-256 {it.weights_id}")
    return lines
