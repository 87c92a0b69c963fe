"""What a survey knows of each opener, and how that is saved: a record for each, named by its index."""

from collections.abc import Mapping
from typing import NamedTuple

from ..db.searches import Records
from ..games import Game
from ..ledger import PROOF_VERSION, UNBOUNDED, Cost, is_trusted
from ..ledger.seals import seal, unseal
from .openers import Opener


class Standing(NamedTuple):
    floor: Cost = Cost()
    cost: Cost = UNBOUNDED
    figures: Opener | None = None  # of its best tree
    records: Records = {}  # of its own search, if that was cut short  # noqa: RUF012
    version: int = PROOF_VERSION

    def is_open(self, cutoff: Cost) -> bool:
        return self.floor < min(self.cost, cutoff)

    def order(self) -> tuple[Cost, bool, str]:
        return self.cost, self.floor < self.cost, self.figures.opener if self.figures else ""


def sealed(key: str, standings: Mapping[int, Standing]) -> Records:
    records = {}
    for opener, (*fields, stages, version) in standings.items():
        as_text = {stage: {name: record.hex() for name, record in each.items()} for stage, each in stages.items()}
        records[str(opener)] = seal(key, str(opener), [*fields, as_text], version)
    return {"": records}


def read_standings(key: str, game: Game, *saved: Records) -> dict[int, Standing]:
    """Of two for one opener, the one with more proved. A damaged record costs only its work."""
    standings: dict[int, Standing] = {}
    for name, record in (item for records in saved for item in records.get("", {}).items()):
        if unsealed := unseal(key, name, record):
            floor, cost, figures, as_text = unsealed.fields
            stages = {stage: {n: bytes.fromhex(text) for n, text in each.items()} for stage, each in as_text.items()}
            standing = Standing(Cost(*floor), Cost(*cost), figures and Opener(*figures), stages, unsealed.version)
            is_late = game.rules.objective == "worst" and standing.cost.lost > game.rules.max_guesses
            if not is_trusted(unsealed.version, weighted=bool(game.weights), deadline_is_past_the_limit=is_late):
                unproved = standing.figures and standing.figures._replace(lower_bound=0, optimal=False)
                standing = Standing(Cost(), standing.cost, unproved, stages)
            standings[int(name)] = max(standings.get(int(name), standing), standing, key=lambda each: each.floor)
    return standings
