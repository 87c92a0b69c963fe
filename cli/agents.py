"""What `simulate` and `report` share in letting agents play."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from .. import printable
from ..solver.hosting.guests import MOVE_SECONDS, AgentFault
from .options import Decorator
from .progress import bar


def agent_options(text: str) -> Decorator:
    agents = click.option("--agent", "agents", multiple=True, metavar="NAME|FILE.py|FOLDER", help=text)
    limit_text = f"The time for one call of an agent file; inf for no limit. [default: {MOVE_SECONDS:g}]"
    limit = click.option("--move-limit", type=float, default=MOVE_SECONDS, metavar="SECONDS", help=limit_text)
    return lambda run: agents(limit(run))


@contextmanager
def games_bar(games: int, agents: Sequence[str]) -> Iterator[Callable[[str], int]]:
    """Takes the agent that has just finished a game, and returns how many it has played."""
    played = Counter[str]()

    def advance(agent: str) -> int:
        played[agent] += 1
        show(f"{printable(agent)}: {played[agent]:,} of {games:,} games", played.total())
        return played[agent]

    with bar(games * len(set(agents)), quiet_seconds=1) as show:
        yield advance


def end_on_faults(faults: Sequence[AgentFault]) -> None:
    for fault in faults:
        click.echo(f"Error: {fault}\n{fault.trace}".rstrip(), err=True)
    if faults:
        raise click.exceptions.Exit(1)
