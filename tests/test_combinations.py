"""A short run of `differential.py`, and faults that it must find."""

from collections import Counter

import pytest
from differential import check_seed
from guesstree import GuesstreeError
from guesstree.builder import objectives, pieces
from guesstree.builder.complete import CompleteTable
from guesstree.builder.tables import FeedbackTable


def run(seeds, folder):
    counts = Counter()
    for seed in seeds:
        check_seed(seed, folder, counts)
    return counts


def test_every_claim_agrees_with_brute_force(tmp_path):
    counts = run(range(60), tmp_path)
    assert counts["games"] == 60 and counts["unproved"] > 60


def test_a_floor_from_a_table_that_leaves_guesses_out_is_found(tmp_path, monkeypatch):
    class Trusted(CompleteTable):
        __init__ = FeedbackTable.__init__

    monkeypatch.setattr(pieces, "FeedbackTable", Trusted)
    with pytest.raises((AssertionError, GuesstreeError)):
        run(range(200), tmp_path)


def test_a_ranking_that_is_called_proved_too_soon_is_found(tmp_path, monkeypatch):
    outcome = objectives._WorstCase._outcome

    def by_its_leader_alone(self, first, wanted):
        found = outcome(self, first, wanted)
        return found._replace(is_final=first.ledger.is_final() and found.verdict.overall.optimal)

    monkeypatch.setattr(objectives._WorstCase, "_outcome", by_its_leader_alone)
    with pytest.raises(AssertionError):
        run(range(400), tmp_path)
