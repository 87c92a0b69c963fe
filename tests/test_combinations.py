"""A short run of `differential.py`, and faults that it must find."""

from collections import Counter

import pytest
from differential import check_seed
from guesstree import GuesstreeError
from guesstree.builder.scheduling import attempts
from guesstree.builder.tables.complete import CompleteTable
from guesstree.builder.tables.feedback import FeedbackTable
from guesstree.ledger.questions import WorstCases


def run(seeds, folder):
    counts = Counter()
    for seed in seeds:
        check_seed(seed, folder, counts)
    return counts


def test_every_claim_agrees_with_brute_force(tmp_path):
    counts = run(range(36), tmp_path)
    assert counts["games"] == 36 and counts["unproved"] > 36


def test_a_floor_from_a_table_that_leaves_guesses_out_is_found(tmp_path, monkeypatch):
    class Trusted(CompleteTable):
        __init__ = FeedbackTable.__init__

        def prove(self, query, _tried):  # it may lack the guesses that another table has tried
            return super().prove(query)

    monkeypatch.setattr(attempts, "FeedbackTable", Trusted)
    with pytest.raises((AssertionError, GuesstreeError)):
        run(range(100), tmp_path)


def test_a_ranking_that_is_called_proved_too_soon_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(WorstCases, "are_the_best", lambda cases, _leaders: cases.verdict().overall.optimal)
    with pytest.raises(AssertionError):
        run(range(100), tmp_path)
