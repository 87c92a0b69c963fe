"""Labels that tell strategies apart in a menu, and are short enough for a phone."""

from collections import Counter
from collections.abc import Mapping, Sequence

from .. import printable
from ..db import Strategy
from ..db.naming import SHORT_KEY


def menu_labels(strategies: Sequence[Strategy], names: Mapping[str, str]) -> dict[str, str]:
    """By key, as `names` is. No two are the same."""
    labels = {each.key: names.get(each.key) or _label(each, strategies) for each in strategies}
    uses = Counter(labels.values())
    return {key: label if uses[label] == 1 else f"{key[:SHORT_KEY]} {label}" for key, label in labels.items()}


def _label(strategy: Strategy, everything: Sequence[Strategy]) -> str:
    """What sets it apart from the others for its word list comes first, since a menu may cut off the end."""
    shared = set.intersection(*(set(_settings(each)) for each in everything if each.name == strategy.name))
    own = ", ".join(setting for setting in _settings(strategy) if setting not in shared)
    return printable(f"{own} ({strategy.name})" if own else strategy.name)


def _settings(strategy: Strategy) -> list[str]:
    from_title = strategy.title.rpartition(": ")[2].split(", ")
    return [*from_title, f"{strategy.answers:,} answers"]
