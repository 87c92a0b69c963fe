"""Each kernel, called directly, against a plain version of what it does."""

import copy
import itertools
import random
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import numba
import numpy as np
import oracle
import pytest
from guesstree.builder.kernels import blocks, requests
from guesstree.builder.kernels.appraisal import counted_floor
from guesstree.builder.kernels.candidates import Merits, count_hopeful, list_by_merit, rate_guesses, reserve_candidates
from guesstree.builder.kernels.caps import write_caps
from guesstree.builder.kernels.compaction import compact
from guesstree.builder.kernels.cores import add_losers
from guesstree.builder.kernels.finest import finest_guess, finest_member
from guesstree.builder.kernels.groups import reserve_groups, sort_by, split
from guesstree.builder.kernels.precedents import (
    MOST_BLOCKS,
    Subset,
    add_precedent,
    finest_by_precedent,
    reserve_precedents,
)
from guesstree.builder.kernels.profiles import with_profile
from guesstree.builder.kernels.screening import screen_guesses
from guesstree.builder.kernels.separation import MOST_COMPARED, find_separators
from guesstree.builder.kernels.sieve import make_sieve, sift
from guesstree.builder.kernels.state import STRIP, ZERO, clear, fresh_position, has
from guesstree.builder.kernels.weights import with_points
from guesstree.builder.tables.complete import whole_table
from guesstree.builder.tables.workspace import workspace_for
from guesstree.games import Game, Rules, load_game
from guesstree.jit.compiler import CHECKS_BOUNDS
from guesstree.jit.pointers import carve, null, start_of, viewed_as
from searching import MODES, NEVER, problem_of, with_weights
from searching import start_of as first_position

compiled = numba.njit(_nrt=False)
CAPS, SIFT, FINEST, FLOOR, MEMBER, MERITS, SPLIT, COMPACT, SEPARATE, LOSERS, CROWDS = range(11)
KEYS = itertools.count(-1, -1)  # so that the memo knows nothing


@compiled
def call_kernel(arrays, workspace, request, out):
    """Runs one kernel on the request's rows. It returns a few figures, and writes any more to `out`."""
    search, table, free = requests.set_up(arrays, workspace, request)
    size, blocks, given = len(request.rows), table.columns.blocks, request.cutoff
    rows, legal = start_of(request.rows), start_of(arrays.legal)
    position = fresh_position(rows, size, request.turns, legal, request.key, request.width)
    if request.mode != MEMBER:
        position, free = with_points(search, table, position, free)
    position, free = with_profile(search.traits, table.rows, table.columns, position, free)
    candidates, free = reserve_candidates(blocks, free)
    if request.mode == CAPS:
        champions, free = carve(free, np.uint16, 64)
        write_caps(search.traits, table.columns, position, candidates.merit, champions, free)
    elif request.mode == SIFT:
        columns = table.columns
        sieve, free = make_sieve(search, table.rows, columns, position, free)
        hopeful, free = carve(free, np.int64, columns.span)
        for block in range(columns.span):
            hopeful[block] = -1
        for first in range(0, blocks, STRIP):
            sift(search, sieve, first, hopeful + first, given, 1e9)
        for column in range(len(out)):
            candidates.merit[column] = has(hopeful, column)
    elif request.mode in (SEPARATE, LOSERS):
        found, free = carve(free, np.int64, table.columns.span)
        clear(found, table.columns.span)
        if request.mode == LOSERS:
            add_losers(search, table, position, found, free)
        else:
            find_separators(search, table, position, found, null(found), free)
        for column in range(len(out)):
            candidates.merit[column] = has(found, column)
    elif request.mode == CROWDS:
        top = rate_guesses(search, table, position, candidates, free)
        count_hopeful(search, table, position, candidates, ZERO, free)
        screen_guesses(search, table, position, candidates, Merits(top, ZERO + 1), given, free)
        for column in range(len(out)):
            candidates.merit[column] = has(candidates.untried, column)
    elif request.mode == FINEST:
        finest = finest_guess(search, table, position, given, free)
        return finest.groups, finest.column, int(finest.by_member), finest.ceiling
    elif request.mode == FLOOR:
        return counted_floor(search, table, position, given, free)[0].cost, 0, 0, 0
    elif request.mode == MEMBER:
        groups, column = finest_member(search, table, position, free)
        return groups, column, 0, 0
    elif request.mode == SPLIT:
        groups, free = reserve_groups(blocks, size, free)
        for group in range(split(search, table, position, given, groups, free)):
            for i in range(groups.start[group], groups.start[group] + groups.size[group]):
                out[groups.rows[i]] = group + 1
        return 0, 0, 0, 0
    else:
        top = rate_guesses(search, table, position, candidates, free)
        hopeful = count_hopeful(search, table, position, candidates, given, free)
        if request.mode == COMPACT:
            table, position, candidates, free = compact(search, table, position, candidates, free)
        count = list_by_merit(table.columns.blocks, candidates.merit, position.legal, given, len(out), candidates.queue)
        for i in range(count):
            out[table.columns.guess[candidates.queue[i]]] = candidates.merit[candidates.queue[i]]
        return top, hopeful, count, 0
    for column in range(len(out)):
        out[column] = candidates.merit[column]
    return 0, 0, 0, 0


class Case:
    """Some of a list's words as answers, and their groups under each guess by the plain rules."""

    def __init__(self, words, size, seed=0, mode="easy"):
        dice = random.Random(f"{seed} {size}")
        guesses = sorted(dice.sample(words, min(len(words), 420)))
        start = dice.randrange(len(words) - size)  # neighbours in the alphabet are alike, as a group's words are
        answers = words[start : start + size] if seed % 2 else dice.sample(words, size)
        self.game = Game.of(answers, guesses, Rules(mode=mode))
        self.problem = problem_of(self.game)
        self.secrets = [self.game.guesses[row] for row in self.problem.answers]
        feedback = self.game.rules.feedback
        self.marks = [[feedback(guess, secret) for secret in self.secrets] for guess in self.game.guesses]
        self.groups = np.array([len(set(marks)) for marks in self.marks])
        self.is_member = np.isin(self.game.guesses, self.secrets)

    def request(self, mode, given):
        arrays = whole_table(self.problem, NEVER)._arrays
        rows, none = np.arange(len(self.secrets), dtype=np.int32), np.empty(0, np.int32)
        prices, no_plan = self.game.rules.tariff.prices, np.empty((0, 3), np.int32)
        request = requests.Request(
            mode,
            rows,
            none,
            6,
            prices,
            next(KEYS),
            0,
            given,
            1 << 60,
            0,
            NEVER,
            0,
            none,
            np.empty(0, np.int64),
            no_plan,
        )
        return arrays, workspace_for(len(rows), len(self.game.guesses), len(arrays.holders), 31, 6), request

    def run(self, mode, given=0):
        """Figures are by the words' order, whatever the table's."""
        table, out = whole_table(self.problem, NEVER), np.zeros(len(self.game.guesses), np.int64)
        column_of = np.argsort(table.guesses)
        figures = [*call_kernel(*self.request(mode, int(column_of[given]) if mode == SPLIT else given), out)]
        if mode in (FINEST, MEMBER):
            figures[1] = table.guesses[figures[1]]
        return figures, out if mode == SPLIT else out[column_of]


@cache
def case(name, length, size):
    if name in ("english", "spanish"):
        return Case(load_game(name, length=length).answers, size, size)
    return Case(oracle.random_words(random.Random(length), 900, [length], name), size, size)


MANY_LETTERS = "".join(map(chr, range(0x3B1, 0x3C1))) + "abcdefghijklmnopqrstuvwxyz"
CASES = [
    *(("english", 5, size) for size in (4, 15, 33, 70, 601)),
    *(("spanish", 8, size) for size in (9, 41, 130, 415)),
    ("english", 3, 51),
    ("english", 10, 251),
    ("spanish", 13, 90),
    ("abc", 6, 100),
    ("abcd", 5, 45),
    ("ab", 31, 70),
    (MANY_LETTERS, 4, 40),
]
each_case = pytest.mark.parametrize("words", CASES, ids=lambda words: f"{words[0][:7]}-{words[1]}-{words[2]}")


@each_case
def test_no_cap_is_under_a_guesss_groups(words):
    _, caps = case(*words).run(CAPS)
    assert (caps >= case(*words).groups).all()


@each_case
def test_the_sieve_drops_no_guess_over_the_bar(words):
    truth = case(*words)
    for bar in {*np.percentile(truth.groups, [10, 50, 90, 100]).astype(int), len(truth.secrets) - 1}:
        kept = truth.run(SIFT, min(bar, len(truth.secrets) - 1))[1]
        assert kept[truth.groups > min(bar, len(truth.secrets) - 1)].all()


@each_case
def test_separators_are_just_the_guesses_that_tell_all_apart(words):
    name, length, size = words
    for truth in case(name, length, size), case(name, length, 5), case(name, length, 12):
        firsts = [marks[:MOST_COMPARED] for marks in truth.marks]
        assert truth.run(SEPARATE)[1].tolist() == [len(set(marks)) == len(marks) for marks in firsts]


def test_a_core_refutes_just_the_guesses_that_leave_it_whole():
    losers = 0
    for (name, length, _), size in itertools.product(CASES, (2, 3, 5)):
        truth = case(name, length, size)
        assert (truth.run(LOSERS)[1] == (truth.groups == 1)).all()
        losers += (truth.groups == 1).sum()
    assert losers > 1000


def late_answers(truth):
    """Each guess with the size of one of its larger groups, and a floor on that group's guesses beyond two each."""
    problem = truth.problem
    ids = np.array([np.unique(marks, return_inverse=True)[1] for marks in truth.marks])
    for guess in range(len(ids)):
        for group in problem.split(first_position(problem), guess).positions:
            rows, legal = np.flatnonzero(np.isin(problem.answers, group.answers)), problem.legal_guesses(group)
            parts = 1 + np.count_nonzero(np.diff(np.sort(ids[legal][:, rows])), axis=1)
            finest = int(parts.max())
            no_member_is_finest = finest not in parts[np.isin(legal, group.answers)]
            yield guess, len(rows), no_member_is_finest + sum(max(len(rows) - finest**t, 0) for t in range(1, 8))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("length", "size"), [(3, 100), (4, 200), (5, 129)])
def test_crowds_refute_only_guesses_whose_groups_cost_that_much(length, size, mode):
    truth = Case(load_game("english", length=length).answers, size, 1, mode)
    by_all_groups = 3 * size - truth.groups - truth.is_member
    by_large_groups = by_all_groups.copy()
    for guess, answers, late in late_answers(truth):
        by_all_groups[guess] += late
        by_large_groups[guess] += min(late, answers // 2) if answers > truth.groups.max() // 3 else 0
    for cutoff in range(by_all_groups.min(), by_all_groups.max() + 2, size // 50 - 1):
        is_refuted = truth.run(CROWDS, cutoff)[1] == 0
        assert (by_all_groups[is_refuted] >= cutoff).all()
        assert is_refuted[by_large_groups >= cutoff].all()


@compiled
def bounds_by_precedent(arrays, workspace, request, places, sizes, hints, hint_counts, finest, out):
    """Each subset is looked up, and then becomes a precedent."""
    search, _, free = requests.set_up(arrays, workspace, request)
    precedents, _ = reserve_precedents(search, places.shape[1], free)
    for i in range(len(out)):
        own_places, own_hints = start_of(places) + i * places.shape[1], start_of(hints) + i * hints.shape[1]
        subset = Subset(own_places, sizes[i], own_hints, hint_counts[i])
        out[i] = finest_by_precedent(search, precedents, subset, ZERO)
        add_precedent(precedents, subset, finest[i])


@pytest.mark.parametrize(("rows", "count"), [(30, 2100), (600, 150)])
def test_a_precedent_bounds_only_sets_with_its_hints_and_counts_each_row_outside_it(rows, count):
    dice, truth = np.random.default_rng(0), Case(load_game("english", length=3).answers, 9, 1, "hard")
    places = dice.permuted(np.tile(np.arange(rows, dtype=np.int32), (count, 1)), axis=1)
    hints = dice.permuted(np.tile(np.arange(6, dtype=np.int32), (count, 1)), axis=1)
    sizes, hint_counts = dice.integers(rows // 3, rows, count), dice.integers(0, 4, count)
    finest, out = dice.integers(1, sizes + 1), np.zeros(count, np.int64)
    bounds_by_precedent(*truth.request(0, 0), places, sizes, hints, hint_counts, finest, out)

    inside, binding = places.argsort(axis=1) < sizes[:, None], hints.argsort(axis=1) < hint_counts[:, None]
    for i in range(count):
        kept = np.arange(64 * max(-(-i // 64) - MOST_BLOCKS, 0), i)
        usable = kept[~(binding[kept] & ~binding[i]).any(axis=1)]
        lowest = (finest[usable] + (inside[i] & ~inside[usable]).sum(axis=1)).min(initial=255)
        assert out[i] == (lowest if lowest < 255 else sizes[i])
    assert (out < sizes).mean() > 0.5


def test_the_sieve_spares_most_guesses():
    truth = case("spanish", 8, 415)
    assert truth.run(SIFT, truth.groups.max())[1].mean() < 0.3


def test_caps_spare_most_guesses():
    assert (case("english", 5, 33).run(CAPS)[1] > case("english", 5, 33).groups.max()).mean() < 0.3


@each_case
def test_the_finest_guess_and_its_ceiling(words):
    truth = case(*words)
    most = truth.groups.max()
    (groups, column, by_member, ceiling), _ = truth.run(FINEST)
    assert groups == ceiling == truth.groups[column] == most
    assert by_member == truth.is_member[column] == truth.is_member[truth.groups == most].any()
    for enough in most // 2, most - 1, most, most + 1, (most + len(truth.secrets)) // 2, len(truth.secrets):
        (groups, column, _, ceiling), _ = truth.run(FINEST, enough)
        assert truth.groups[column] == groups <= most <= ceiling <= max(most, enough)


@each_case
def test_a_floor_from_a_sample_of_guesses_is_no_higher_than_from_all(words):
    truth = case(*words)
    assert truth.run(FLOOR, len(truth.secrets))[0][0] <= truth.run(FLOOR)[0][0]


@each_case
def test_the_finest_member(words):
    truth = case(*words)
    (groups, column, _, _), _ = truth.run(MEMBER)
    assert groups == truth.groups[column] == truth.groups[truth.problem.answers[:64]].max()
    assert truth.is_member[column]


@each_case
def test_merits_are_exact_from_the_one_needed_up(words):
    truth = case(*words)
    merits = truth.groups + truth.is_member
    for needed in 2, int(np.percentile(merits, 90)), merits.max():
        (top, hopeful, listed, _), found = truth.run(MERITS, needed)
        assert (top, hopeful, listed) == (merits.max(), (merits >= needed).sum(), hopeful)
        assert (found == np.where(merits >= needed, merits, 0)).all()


@each_case
def test_split_leaves_the_groups_of_the_plain_rules(words):
    truth = case(*words)
    for column in *range(0, len(truth.marks), 37), truth.problem.answers[1]:
        labels = truth.run(SPLIT, column)[1][: len(truth.secrets)]
        assert len(set(zip(labels, truth.marks[column], strict=True))) == len(set(labels)) == truth.groups[column]
        assert [word for word, label in zip(truth.secrets, labels, strict=True) if not label] == [
            word for word in truth.secrets if word == truth.game.guesses[column]
        ]


@pytest.mark.parametrize("seed", [0, 1, 3])
@pytest.mark.parametrize("words", [("english", 5, 33), ("english", 5, 601), ("spanish", 8, 41), ("spanish", 8, 415)])
def test_with_weights_the_finest_guess_and_the_merits_are_by_catch(words, seed):
    truth = copy.copy(case(*words))
    game = with_weights(truth.game, seed)
    truth.problem, unit = problem_of(game), 1 + (sum(game.weights) + max(game.weights)) // (65_000 - len(game.answers))
    points = {word: -(-weight // unit) for word, weight in game.weights_by_word.items()}
    lightest_first = sorted(enumerate(truth.secrets), key=lambda secret: points[secret[1]])
    catches = np.array([sum({marks[i]: points[word] for i, word in lightest_first}.values()) for marks in truth.marks])
    for enough in 0, int(0.9 * catches.max()), int(1.1 * catches.max()):
        (catch, column, _, ceiling), _ = truth.run(FINEST, enough)
        assert catches[column] == catch <= catches.max() <= ceiling <= max(catches.max(), enough)
    merits = catches + [points.get(word, 0) for word in game.guesses]
    needed = int(np.percentile(merits, 90))
    assert (truth.run(MERITS, needed)[1] == np.where(merits >= needed, merits, 0)).all()


@pytest.mark.parametrize("words", [("english", 5, 15), ("spanish", 8, 9), ("abcd", 5, 45)])
def test_compaction_drops_only_a_guess_that_a_kept_one_refines(words):
    truth = case(*words)
    kept = truth.run(COMPACT, 2)[1] > 0
    assert kept[truth.is_member].all() and not kept.all()
    finer = [(truth.marks[column], truth.groups[column]) for column in np.flatnonzero(kept)]
    for column in np.flatnonzero(~kept):
        assert any(len(set(zip(marks, truth.marks[column], strict=True))) == groups for marks, groups in finer)


@compiled
def count_lanes(cells, rows, totals, id_count, to_beat, out):
    points = start_of(totals) if totals.size else null(np.int32)
    if to_beat < 0 and cells.itemsize == 1:
        blocks.count_bytes(viewed_as(start_of(cells), np.uint8), len(cells), points, start_of(out))
    else:
        blocks.count_block(
            start_of(cells), cells.shape[1], start_of(rows), len(rows), points, id_count, to_beat, start_of(out)
        )


@pytest.mark.parametrize(("kind", "ids"), [(np.uint8, 9), (np.uint8, 70), (np.uint8, 255), (np.uint16, 700)])
@pytest.mark.parametrize("size", [1, 2, 7, 19, 64, 150, 900])
@pytest.mark.parametrize("heaviest", [1, 3, 60])
def test_a_block_is_counted_lane_by_lane(kind, ids, size, heaviest):
    dice, out = np.random.default_rng(size), np.zeros(64, np.uint16)
    cells = (ids * dice.random((size, 64)) ** dice.uniform(1, 5, 64)).astype(kind)
    weights = np.sort(dice.integers(1, heaviest + 1, size))[::-1]
    totals = np.cumsum([0, *weights] if heaviest > 1 else [], dtype=np.int32)
    truth = np.array([weights[np.unique(lane, return_index=True)[1]].sum() for lane in cells.T])
    rows = np.arange(size, dtype=np.int32) if heaviest > 1 else dice.permutation(size).astype(np.int32)
    for to_beat in -1, 0, int(np.median(truth)), truth.max() - 1, truth.max():
        count_lanes(cells, rows, totals, ids, to_beat if kind is np.uint8 else max(to_beat, 0), out)
        assert (out <= truth).all() and (out == truth)[truth > to_beat].all()


@compiled
def sort_indices(values, order):
    sort_by(start_of(values), start_of(order), len(order))


def test_sorting():
    for size in 0, 1, 5, 300:
        values, order = np.random.default_rng(size).integers(0, 50, size), np.arange(size, dtype=np.int32)
        sort_indices(values, order)
        assert list(values[order]) == sorted(values) and Counter(order) == Counter(range(size))


@compiled
def read_past_the_end(items):
    return start_of(items)[len(items)]


@pytest.mark.skipif(not CHECKS_BOUNDS, reason="the next test runs this one")
def test_checked_pointers_notice():
    with pytest.raises(IndexError, match="out of bounds"):
        read_past_the_end(np.zeros(9, np.uint8)[:4])


@pytest.mark.skipif(CHECKS_BOUNDS, reason="this is that run")
@pytest.mark.slow
def test_the_search_with_bounds_checks_on(spawn):
    tests = "checked_pointers or any_goal or compact_the_table or known_small or distle_optima and wins-whole"
    tests += " or many_guesses or traps or a_precedent"
    folder = Path(__file__).parent
    args = (
        "-m",
        "pytest",
        "-n0",
        "-q",
        "-k",
        tests,
        *(folder / f"test_{name}.py" for name in ("kernels", "floors", "search", "weights")),
    )
    process = spawn(*args, command=sys.executable, env={"NUMBA_BOUNDSCHECK": "1"}, cwd=folder.parent)
    output = process.communicate()[0]
    assert process.returncode == 0 and "skipped" not in output, output
