"""A comparison as rows of text, for the terminal and for reports. The first row has the headings."""

from collections.abc import Sequence

from .comparing import Comparison, Estimate, Scorecard
from .ranking import Row


def _estimate(it: Estimate, sign: str = "") -> str:
    return f"{it.mean:{sign}.4f}" + ("" if it.margin is None else f" ± {it.margin:.4f}")


def _duration(seconds: float) -> str:
    size, unit = next(each for each in ((1, "s"), (1e-3, "ms"), (0, "µs")) if seconds >= each[0])
    return f"{seconds / (size or 1e-6):,.1f} {unit}"


def score_rows(ranking: Sequence[Row]) -> list[list[str]]:
    """With ranks only if there are files among the agents."""
    rows = [["rank", "agent", "score", "mean", "over tree", "lost", "time a move"]]
    for row in ranking:
        if card := row.card:
            excess = "-" if card.agent == "tree" else _estimate(card.excess, "+")
            figures = f"{card.figures.score:,}", _estimate(card.score), excess, f"{card.figures.lost:,}"
            rows.append([str(row.rank or "-"), row.name, *figures, _duration(card.move_seconds)])
        else:
            rows.append(["failed", row.name, "-", "-", "-", "-", "-"])
    return rows if any(row.rank or row.cause for row in ranking) else [row[1:] for row in rows]


def failure_rows(ranking: Sequence[Row]) -> list[list[str]]:
    rows = [["failed", "games finished", "their mean", "cause"]]
    for row in ranking:
        if row.cause:
            rows.append([row.name, f"{row.games:,}", f"{row.figures.mean:.4f}" if row.figures else "-", row.cause])
    return rows


def mistake_rows(card: Scorecard) -> list[list[str]]:
    rows = [["after", "left", "played", "best", "extra guesses", "extra risk", "games"]]
    for it in card.mistakes:
        position = " ".join(map(" ".join, it.turns)) or "(the start)"
        extra, risk = f"{it.extra:+.3f}{'' if it.proved else '*'}", f"{it.extra_risk:+.1%}" if it.extra_risk else "-"
        rows.append([position, f"{it.remaining:,}", it.guess, it.best, extra, risk, f"{it.games:,}"])
    return rows


def legend(comparison: Comparison) -> list[str]:
    games = comparison.reference.figures.answers
    secrets = f"All play the same {games:,} secret{'s' if games > 1 else ''}. ± is a 95% confidence interval."
    return [secrets, f"The tree is {comparison.standing}."]


def mistakes_legend(cards: Sequence[Scorecard]) -> list[str]:
    if all(mistake.proved for card in cards for mistake in card.mistakes):
        return []
    return ["* marks an estimate from a short search. The other figures for moves are proved."]
