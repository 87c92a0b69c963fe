"""Every floor that a search records, against the reference solver; and the ledger's own guarantees."""

import itertools
import random
from dataclasses import replace

import numpy as np
import oracle
import pytest
from guesstree.builder.scheduling.attempts import Attempt, run_attempts
from guesstree.builder.scheduling.tuning import Tuning, tuned
from guesstree.builder.tables.complete import whole_table
from guesstree.builder.workers.alarm import Alarm
from guesstree.games import Game, Rules, load_game
from guesstree.ledger import LOSSES_ONLY, UNBOUNDED, Claim, Contradiction, Cost, Tariff, plans
from guesstree.ledger.floors import Floor, GuessFloors
from guesstree.ledger.records import changes, restore
from reference import Reference
from searching import (
    MODES,
    NEVER,
    OBJECTIVES,
    medium_game,
    new_search,
    problem_of,
    proved_cost,
    query_for,
    question_of,
    search,
    start_of,
    with_weights,
)
from test_search import small_game

FAMILIES = [first + ending for ending in ("ills", "atch") for first in "bcdfhmpw"]


class Auditor:
    """Checks each floor in a ledger. A floor that is not under the truth would be a false proof."""

    def __init__(self, game):
        self.words, self.reference, self.checked = game.guesses, Reference(game), set()
        self.by_score = Reference(replace(game, rules=replace(game.rules, objective="score")))
        self.root, self.tariff = self.reference.position(game.answers), game.rules.tariff
        self.deepest = 0

    def check(self, floor, position, guess=None, tariff=None):
        reference = self.reference if tariff in (None, self.tariff) else self.by_score
        floor = self.tariff.unpack(int(floor))
        if (key := (floor, position, guess, reference is self.reference)) not in self.checked:
            self.checked.add(key)
            assert floor <= (reference.after(guess, *position, floor) if guess else reference.best(*position))

    def check_entry(self, entry):
        answers, played = (
            [self.words[index] for index in each] for each in (entry.position.answers, entry.position.played)
        )
        position, self.deepest = self.reference.position(answers, played), max(self.deepest, len(played))
        if not entry.position.opening:
            self.check(entry.floor, position, None, entry.tariff)
        if entry.tariff == self.tariff:
            assert self.tariff.unpack(entry.cost) >= self.reference.best(*position)
        if tried := entry.guess_floors():
            for guess, floor in zip(tried.guesses, tried.costs, strict=True):
                self.check(floor, position, self.words[guess], entry.tariff)
        for move in entry.fork.followed.values() if entry.fork else ():
            for part in move.parts:
                self.check_entry(part)

    def __call__(self, running):
        for start in running.ledger.starts.values():
            self.check_entry(start)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("mode", MODES)
def test_the_reference_agrees_with_brute_force(mode, objective):
    for seed in range(25):
        game = small_game(seed, mode, objective)
        reference = Reference(game)
        assert reference.best(*reference.position(game.answers)) == game.rules.tariff.cost(*oracle.optimum(game))


@pytest.mark.parametrize(
    ("seed", "mode", "objective", "answers", "weighted"),
    [
        (2, "easy", "wins", 50, False),
        (1, "hard", "wins", 70, False),
        (2, "hard", "score", 80, False),
        (3, "strict", "score", 90, False),
        (4, "strict", "wins", 100, False),
        (5, "easy", "wins", 50, True),
        (6, "hard", "score", 60, True),
        (8, "hard", "wins", 60, True),
    ],
)
def test_every_floor_holds_at_every_step_of_a_starved_search(seed, mode, objective, answers, weighted):
    """With so little work, guesses are ordered on samples, tables leave some out, and sweeps and proofs halt."""
    game = medium_game(seed, mode, objective, answers)
    game = with_weights(game, seed) if weighted else game
    audit = Auditor(game)
    with tuned(Tuning(first_work=100, least_work=1, longest_work=300, whole_answers=0)):
        done = search(game, seconds=1000, watch=audit)
    best = audit.reference.best(*audit.root)
    assert done.outcome().verdict.overall == (best, best[1], True, 0)
    assert len(audit.checked) > len(game.guesses)
    assert audit.deepest >= (2 if mode == "hard" and seed % 2 == 0 else 1)  # real words have the larger groups


@pytest.mark.parametrize("mode", MODES)
def test_the_optimum_of_three_hundred_answers_after_an_opener(mode):
    game = replace(
        Game.of(load_game().answers[7::7][:300], rules=Rules(mode=mode, max_guesses=4)), opener=load_game().answers[14]
    )
    audit = Auditor(game)
    verdict = search(game, watch=audit).outcome().verdict
    assert verdict.overall[::2] == (audit.reference.after(game.opener, *audit.root), True)


@pytest.mark.parametrize("mode", MODES)
def test_a_halted_sweep_refutes_nothing_that_it_has_not_proved(mode):
    game = medium_game(1, mode, answers=60)
    problem, audit, halted = problem_of(game), Auditor(game), 0
    goal = len(game.answers) * game.rules.tariff.one_loss
    for opener, allowance in itertools.product(problem.every_guess[::3, None], (0, 300, 3000)):
        found, floors = whole_table(problem, NEVER).refute(query_for(problem, None, goal, allowance), opener)
        audit.check(floors.costs[0], audit.root, game.guesses[opener[0]])
        halted += found.tree is None
    assert halted > 10


@pytest.mark.parametrize("mode", MODES)
def test_a_sweep_screens_out_only_guesses_that_a_full_count_refutes(mode):
    """A guess that is asked about alone is not screened. With no allowance, neither way searches."""
    problem = problem_of(Game.of(load_game("english", length=3).answers, rules=Rules(mode=mode, objective="score")))
    table, guesses = whole_table(problem, NEVER), problem.every_guess[:200]
    out_of_reach = query_for(problem, None, 10 * len(problem.answers), 0)
    counted = np.concatenate([table.refute(out_of_reach, guess)[1].costs for guess in guesses[:, None]])
    for cutoff in np.unique(counted + 1).tolist():
        assert (table.refute(query_for(problem, None, cutoff, 0), guesses)[1].costs <= counted).all()


def attempt(running, allowance):
    """One on the whole game."""
    entry, problem = question_of(running).start, running.problem
    tuning = Tuning(least_work=1)
    ((findings, entry.effort.reach, _),) = run_attempts(
        problem, tuning, 1 << 20, Alarm(), [Attempt.on(entry, UNBOUNDED, allowance)]
    )
    for finding in findings:
        running.ledger.take(entry, finding)
    return findings


@pytest.mark.parametrize("mode", MODES)
def test_instalments_of_a_proof_carry_only_true_floors_from_table_to_table(mode):
    game = medium_game(1, mode, answers=50, extra=90)
    running, audit, carried = new_search(game), Auditor(game), 0
    entry = question_of(running).start
    for allowance in itertools.chain([30, 60, 100, 200] * 2, itertools.count(500, 500)):
        carried += sum(isinstance(finding, GuessFloors) for finding in attempt(running, allowance))
        audit.check_entry(entry)
        if entry.floor == entry.cost:
            break
    assert carried
    assert game.rules.tariff.unpack(entry.cost) == audit.reference.best(*audit.root)


@pytest.mark.parametrize("limit", [4, 6])
def test_a_table_that_leaves_guesses_out_gives_trees_and_no_proof(limit):
    game = Game.of(FAMILIES, load_game().guesses[::150], Rules(max_guesses=limit))
    running = new_search(game)
    entry = question_of(running).start
    assert [type(finding).__name__ for finding in attempt(running, 10)] == ["Tree"]
    assert entry.effort.reach.guesses < len(game.guesses)
    attempt(running, 10**9)
    Auditor(game).check_entry(entry)
    assert entry.floor == entry.cost


def positions_that_recur(problem):
    """Sets of answers that several different guesses leave whole."""
    routes = {}
    for guess in range(len(problem.words)):
        for position in problem.split(start_of(problem), guess).positions:
            if len(position.answers) >= 6:
                routes.setdefault(tuple(position.answers), []).append(position)
    return [positions for positions in routes.values() if len(positions) > 1]


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_the_memo_and_the_ledger_keep_legal_sets_apart(mode):
    game = Game.of(FAMILIES, load_game().guesses[::70], Rules(mode=mode))
    problem, reference, differing, by_key = problem_of(game), Reference(game), 0, {}
    for positions in positions_that_recur(problem):
        costs = set()
        for position in positions:
            words = ([game.guesses[index] for index in indices] for indices in (position.answers, position.played))
            secrets, legal, turns = reference.position(*words)
            costs.add(cost := reference.best(secrets, legal, turns))
            assert proved_cost(problem, position) == cost
            assert by_key.setdefault(position.key, (secrets, legal)) == (secrets, legal)
        differing += len(costs) > 1
    assert differing


def test_the_memo_keeps_turns_and_prices_apart():
    game = medium_game(1, "easy", answers=40, limit=5)
    problem, reference, costs = problem_of(game), Reference(game), []
    for turns in 2, 5, 3, 4:
        position = start_of(problem).of(problem.answers, turns)
        _, losses, _ = whole_table(problem, NEVER).prove(query_for(problem, position)._replace(tariff=LOSSES_ONLY))
        costs.append(proved_cost(problem, position))
        assert costs[-1] == reference.best(frozenset(game.answers), frozenset(game.guesses), turns)
        assert LOSSES_ONLY.unpack(losses.cost) == Cost(costs[-1].foremost)
    assert len(set(costs)) > 1


def test_a_position_has_one_entry_however_it_is_reached():
    running = new_search(Game.of(FAMILIES, ["jumbo", "quirk", "annoy"]))
    ledger, start = running.ledger, question_of(running).start
    one, other = (ledger.follow(start, guess).parts for guess in running.problem.index_of(["quirk", "annoy"]))
    assert len(one) == 2 and set(one) == set(other)


@pytest.fixture
def trap():
    """A ledger, its start, and a plan that scores 10."""
    running = new_search(Game.of(["drill", "frill", "grill", "krill"]))
    return running.ledger, question_of(running).start, plans.plan_of([range(count + 1) for count in range(4)])


def test_a_contradiction_is_refused(trap):
    ledger, start, plan = trap
    ledger.take_plan(start, plan)
    with pytest.raises(Contradiction, match="scores 10 beats a proved bound of 11"):
        ledger.take(start, GuessFloors(start.position.key, start.tariff, np.array([0]), np.array([11])))
    with pytest.raises(Contradiction):
        ledger.take(start, Floor(start.position.key, start.tariff, 11))
    with pytest.raises(Contradiction):
        Claim.of(Cost(0, 9), Cost()).informed_by(Claim.of(Cost(0, 10), Cost(0, 10)))


def test_the_ledger_takes_only_proofs_about_that_position_at_its_prices(trap):
    ledger, start, _ = trap
    with pytest.raises(TypeError, match="every legal guess"):
        ledger.take(start, Cost(score=9))
    with pytest.raises(ValueError, match="another position"):
        ledger.take(start, Floor(b"elsewhere", start.tariff, 9))
    with pytest.raises(ValueError, match="other prices"):
        ledger.take(start, Floor(start.position.key, Tariff(2, True), 9))
    assert start.floor == 7


def test_floors_only_rise_and_costs_only_fall(trap):
    ledger, start, plan = trap
    for floor, tree in (9, plan), (8, plans.plan_of([(0,), (0, 0, 1), (0, 0, 1, 2), (0, 0, 1, 2, 3)])):
        ledger.take(start, Floor(start.position.key, start.tariff, floor))
        ledger.take_plan(start, tree)
    assert (start.floor, start.cost) == (9, 10) and np.array_equal(start.best_plan(), plan)


def test_a_plan_comes_apart_into_its_branches():
    game = medium_game(0, "easy")
    plan = question_of(search(game)).start.best_plan()
    paths = plans.paths_of(plan, game.guesses)
    in_branches = [
        (paths[0][0], *path) for branch in plans.branches(plan) for path in plans.paths_of(branch, game.guesses)
    ]
    assert sorted(in_branches) == sorted(path for path in paths if len(path) > 1)
    assert plans.found_by(plan)[1].tolist() == list(map(len, paths))


def test_a_floor_with_fewer_losses_bounds_no_score():
    assert Claim.of(Cost(2, 50), Cost(1, 70), least_score=30) == ((2, 50, 0), 30, False, 0)
    assert Claim.of(Cost(2, 50), Cost(2, 45), least_score=30).bound == 45


@pytest.mark.parametrize("tariff", [Tariff(6, True), Tariff(100, True, breaks_ties=True)])
def test_packed_costs_keep_their_order(tariff):
    dice = random.Random(0)
    costs = [
        Cost(dice.randrange(2048), dice.randrange(409_600), tariff.breaks_ties * dice.randrange(1 << 21))
        for _ in range(99)
    ]
    costs += [cost._replace(score=0) for cost in costs] + [cost._replace(late=0) for cost in costs]
    assert sorted(costs, key=tariff.pack) == sorted(costs) == sorted(tariff.unpack(tariff.pack(cost)) for cost in costs)


def test_a_ledger_comes_back_whole_from_its_records():
    game = load_game("spanish", length=4, mode="hard", opener="cuco")
    with tuned(Tuning(first_work=100_000, longest_work=100_000)):
        running, again = search(game, seconds=0.4), new_search(game)
    verdict, (records, names) = running.stages.verdict(), changes(running.ledger, "key", set())
    assert sum(name.startswith("fork") for name in names) > len(running.ledger.starts)
    assert changes(running.ledger, "key", names).records.keys() == {"starts"}
    assert restore(again.ledger, "key", records) == 0
    assert again.stages.verdict() == verdict and changes(again.ledger, "key", set()) == (records, names)
    assert restore(new_search(game).ledger, "another key", records) == len(records)


def test_the_work_count_shows_a_change_to_the_search():
    """A refactoring leaves these as they are. A change to a rule or an order moves them: say so in its commit."""
    counts = []
    for game in load_game(), load_game(mode="hard"), load_game("english", length=7), load_game(game="distle", length=3):
        problem = problem_of(game)
        group = problem.split(start_of(problem), len(game.guesses) // 2).positions[2]
        counts.append(whole_table(problem, NEVER).prove(query_for(problem, group))[0].work)
    assert counts == [55230, 233256, 312237, 145566]
