"""The word that a slip of the fingers was meant to be."""

import pytest
from guesstree.games import Game, load_game
from guesstree.games.slips import intended_word


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("crnae", "crane"), ("hosue", "house"), ("wrold", "world"), ("housw", "house"), ("qqqqq", None)],
)
def test_swaps_and_common_words_come_first(typed, meant):
    assert intended_word(load_game("nyt"), typed) == meant


def test_a_missing_accent_is_the_smallest_slip():
    assert intended_word(Game.of(["café", "cage", "face", "safe"]), "cafe") == "café"
