"""Carrying the ledger's claims to each node of a tree."""

from collections.abc import Mapping
from functools import lru_cache

from ..ledger import Claim, Cost, Tariff, Verdict
from .rules import Rules
from .tree import Node


def cost_of(node: Node, tariff: Tariff, counts_late: bool = False) -> Cost:
    """A stored node counts its late guesses only past the limit, where all play scores the same."""
    score = node.cost - node.late + node.lost_weight * tariff.limit
    return tariff.cost(node.lost_weight, score, node.late * counts_late)


_unsearched = lru_cache(maxsize=4096)(Claim.unsearched)  # most nodes are alike


def unsearched_claim(node: Node, tariff: Tariff, played: int) -> Claim:
    return _unsearched(cost_of(node, tariff, played >= tariff.limit), tariff, node.mass, tariff.limit - played)


def attach_claims(root: Node, rules: Rules, verdict: Verdict, known: Mapping[Node, Claim] = {}) -> None:
    """Give each node the strongest claim that follows from its size, its parent's, and any `known` for its position."""
    tariff = rules.tariff
    root.claim = verdict.overall._replace(cost=cost_of(root, tariff))  # a node's cost has no worst case in it
    stack = [(root, verdict.opener, 1)]
    while stack:
        parent, claim, played = stack.pop()
        for node in parent.children.values():
            node.claim = unsearched_claim(node, tariff, played)
            if played < rules.max_guesses and not node.claim.optimal:
                node.claim = claim.for_part(node.claim)
                if node in known:
                    node.claim = node.claim.informed_by(known[node])
            if node.children:
                stack.append((node, node.claim, played + 1))


def claims_in_common(tree: Node, other: Node) -> dict[Node, Claim]:
    """For each node of `tree`, its own claim with that of the other's node for the same position, if any."""
    claims, stack = {}, [(tree, other.follow(()))]
    while stack:
        node, twin = stack.pop()
        claims[node] = node.claim.informed_by(twin.claim) if twin and not node.claim.optimal else node.claim
        twins = twin.children if twin and twin.guess == node.guess else {}
        stack += ((child, twins.get(feedback)) for feedback, child in node.children.items() if child.answers > 2)
    return claims
