"""Every floor that a search records, against the reference solver; and the ledger's own guarantees."""

import itertools
import random
from dataclasses import replace

import numpy as np
import oracle
import pytest
from guesstree.builder import pieces, scheduler, sweep
from guesstree.builder.complete import whole_table
from guesstree.builder.pieces import Budget, Effort, Piece, Purpose, refine_all
from guesstree.builder.workers import Alarm
from guesstree.games import Game, Rules, load_game
from guesstree.ledger import UNBOUNDED, Claim, Contradiction, Cost, Tariff
from guesstree.ledger.entries import Finding, Ledger, Subgame
from guesstree.ledger.floors import Floor, GuessFloors
from guesstree.ledger.plans import in_turn
from guesstree.ledger.records import restore, unsaved_records
from reference import Reference
from searching import MODES, NEVER, OBJECTIVES, medium_game, problem_of, search, with_weights
from test_search import small_game


class Auditor:
    """Checks each floor in a ledger. A floor that is not under the truth would be a false proof."""

    def __init__(self, game):
        self.words, self.reference, self.checked = game.guesses, Reference(game), set()
        self.by_score = Reference(replace(game, rules=replace(game.rules, objective="score")))
        self.root, self.tariff = self.reference.position(game.answers), game.rules.tariff

    def check(self, floor, position, guess=None, reference=None):
        reference = reference or self.reference
        if (key := (floor, position, guess, reference is self.reference)) not in self.checked:
            self.checked.add(key)
            assert floor <= (reference.after(guess, *position, floor) if guess else reference.best(*position))

    def check_entry(self, entry):
        answers, played = ([self.words[index] for index in indices] for indices in entry.subgame)
        position = self.reference.position(answers, played)
        self.check(entry.known.floor, position)
        assert entry.known.cost >= self.reference.best(*position)
        tried = entry.known.guess_floors
        for guess, floor in zip(tried.guesses, tried.packed, strict=True) if tried else ():
            self.check(self.tariff.unpack(int(floor)), position, self.words[guess])

    def __call__(self, running):
        ledger = running.ledger
        for index, opener in enumerate(self.words):
            self.check(ledger.floor_of(index), self.root, opener)
            self.check(Cost(score=int(ledger.score_floors[index])), self.root, opener, self.by_score)
        for move in ledger.moves.values():
            for part in move.parts or ():
                self.check_entry(part)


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
        (2, "easy", "wins", 80, False),
        (1, "hard", "wins", 90, False),
        (2, "hard", "score", 110, False),
        (3, "strict", "score", 110, False),
        (4, "strict", "wins", 170, False),
        (5, "easy", "wins", 50, True),
        (6, "hard", "score", 70, True),
        (8, "hard", "wins", 70, True),
    ],
)
def test_every_floor_holds_at_every_step_of_a_starved_search(seed, mode, objective, answers, weighted, monkeypatch):
    """With so little work, openers are ranked on samples, tables leave guesses out, and sweeps and proofs halt."""
    monkeypatch.setattr(scheduler, "_ONE_PIECE", 0)
    monkeypatch.setattr(pieces, "_LEAST_WORK", 1)
    monkeypatch.setattr(pieces, "_FEWEST_GUESSES", 4)
    monkeypatch.setattr(sweep, "_SAMPLE", 6)
    monkeypatch.setattr("guesstree.builder.ranking._SMALLEST_SAMPLE", 12)
    monkeypatch.setattr("guesstree.builder.workers.Crew.work_a_second", lambda crew: 20_000)
    game = medium_game(seed, mode, objective, answers)
    game = with_weights(game, seed) if weighted else game
    audit = Auditor(game)
    done = search(game, watch=audit, first_work=20)
    audit(done)
    assert done.ledger.verdict().overall == (best := audit.reference.best(*audit.root), best[1], True, 0)
    assert len(audit.checked) > 3 * len(game.guesses)


@pytest.mark.parametrize("mode", MODES)
def test_the_optimum_of_three_hundred_answers_after_an_opener(mode):
    game = replace(
        Game.of(load_game().answers[7::7][:300], rules=Rules(mode=mode, max_guesses=4)), opener=load_game().answers[14]
    )
    audit, ledger = Auditor(game), search(game).ledger
    assert ledger.verdict().overall[::2] == (audit.reference.after(game.opener, *audit.root), True)
    for part in ledger.leaders[0].parts:
        audit.check_entry(part)


@pytest.mark.parametrize("mode", MODES)
def test_a_halted_sweep_refutes_nothing_that_it_has_not_proved(mode):
    game = medium_game(1, mode, answers=60)
    problem, audit = problem_of(game), Auditor(game)
    goal, halted = Cost(*audit.reference.best(*audit.root))._replace(lost=len(game.answers)), 0
    for opener, allowance in itertools.product(problem.every_guess[::3, None], (0, 300, 3000)):
        floors, found = sweep.refute(problem, Alarm(), opener, goal, allowance)
        audit.check(problem.tariff.unpack(int(floors.packed[0])), audit.root, game.guesses[opener[0]])
        halted += found.plan is None
    assert halted > 10


@pytest.mark.parametrize("mode", MODES)
def test_instalments_of_a_proof_carry_only_true_floors_from_table_to_table(mode, monkeypatch):
    monkeypatch.setattr(pieces, "_LEAST_WORK", 1)
    monkeypatch.setattr(pieces, "_FEWEST_GUESSES", 1)
    game = medium_game(1, mode, answers=50, extra=90)
    problem, audit = problem_of(game), Auditor(game)
    entry, carried = Ledger(problem.setting).root, 0
    for work in itertools.chain([0.3, 0.6, 1, 2] * 2, itertools.count(4, 8)):
        piece = Piece.of(entry)
        budget = Budget(Purpose.REFINE, work, 1 << 20, UNBOUNDED)
        monkeypatch.setattr(pieces._Refinement, "_allowance", lambda self, work=work: int(4000 * work))
        ((finding, entry.notes, _),) = refine_all(problem, Alarm(), [piece], budget)
        entry.take(finding)
        if finding.plan is not None or entry.known.plan is not None:
            audit.check_entry(entry)
        carried += entry.known.guess_floors is not None
        if entry.is_proved:
            break
        entry.notes = Effort(*entry.notes)._replace(proof_work=int(1500 * work))
    assert carried
    assert entry.known.cost == audit.reference.best(*audit.root)


def test_guesses_ruled_out_on_a_partial_table_are_tried_again_on_a_full_one(monkeypatch):
    monkeypatch.setattr(pieces, "_FEWEST_GUESSES", 1)
    monkeypatch.setattr(pieces, "_LEAST_WORK", 10**9)
    families = [first + ending for ending in ("ills", "atch") for first in "bcdfhmpw"]
    for limit in 4, 6:
        game = Game.of(families, load_game().guesses[::150], Rules(max_guesses=limit))
        problem, audit = problem_of(game), Auditor(game)
        entry = Ledger(problem.setting).root
        for work in 0.2, 10**6:
            ((finding, entry.notes, _),) = refine_all(
                problem, Alarm(), [Piece.of(entry)], Budget(Purpose.REFINE, work, 1 << 20, UNBOUNDED)
            )
            assert (entry.notes.columns < len(game.guesses)) == (work < 1)
            entry.take(finding)
            audit.check_entry(entry)
        assert entry.is_proved


def subgames_that_recur(problem, game):
    """Sets of answers that several different guesses leave whole."""
    routes = {}
    for guess in range(len(game.guesses)):
        for subgame in problem.split(problem.root, guess):
            if len(subgame.answers) >= 6:
                routes.setdefault(tuple(subgame.answers), []).append(subgame)
    return [subgames for subgames in routes.values() if len(subgames) > 1]


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_the_memo_keeps_legal_sets_apart(mode):
    families = [first + ending for ending in ("ills", "atch") for first in "bcdfhmpw"]
    game = Game.of(families, load_game().guesses[::70], Rules(mode=mode))
    problem, reference, differing = problem_of(game), Reference(game), 0
    for subgames in subgames_that_recur(problem, game):
        costs = set()
        for subgame in subgames:
            words = ([game.guesses[index] for index in indices] for indices in subgame)
            costs.add(cost := reference.best(*reference.position(*words)))
            assert whole_table(problem, NEVER).prove(subgame, NEVER).floor.cost == cost
        differing += len(costs) > 1
    assert differing


def test_the_memo_keeps_turns_apart():
    game = medium_game(1, "easy", answers=40, limit=5)
    problem, reference, costs = problem_of(game), Reference(game), []
    for wasted in 3, 0, 2, 1:
        subgame = Subgame(problem.root.answers, (0,) * wasted)
        floor = whole_table(problem, NEVER).appraise(subgame, NEVER)[0].cost
        costs.append(whole_table(problem, NEVER).prove(subgame, NEVER).floor.cost)
        assert floor <= costs[-1]
        assert costs[-1] == reference.best(frozenset(game.answers), frozenset(game.guesses), 5 - wasted)
    assert len(set(costs)) > 1


def test_a_contradiction_is_refused():
    problem = problem_of(Game.of(["drill", "frill", "grill", "krill"]))
    ledger, plan = Ledger(problem.setting), in_turn(problem.every_guess)
    ledger.record_tree(Cost(0, 10), plan)
    with pytest.raises(Contradiction, match="scores 10 beats a proved bound of 11"):
        ledger.record_floors(GuessFloors(np.array([0]), np.array([11]), ledger.tariff))
    with pytest.raises(Contradiction):
        Ledger(problem.setting).record_tree(Cost(0, 6), plan)
    with pytest.raises(Contradiction):
        ledger.root.take(Finding(Floor(Cost(0, 11)), Cost(0, 10), plan))
    with pytest.raises(Contradiction):
        Claim.of(Cost(0, 9), Cost()).informed_by(Claim.of(Cost(0, 10), Cost(0, 10)))


def test_floors_only_rise_and_costs_only_fall():
    entry = Ledger(problem_of(Game.of(["drill", "frill", "grill", "krill"])).setting).root
    entry.take(Finding(Floor(Cost(0, 8)), Cost(0, 10), "better"))
    entry.take(Finding(Floor(Cost(0, 7)), Cost(0, 11), "worse"))
    assert entry.known[:3] == ((0, 8, 0), (0, 10, 0), "better")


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
    game = load_game("spanish", length=4, mode="hard")
    ledger = search(game, seconds=0.4).ledger
    ledger.changed.update(ledger.moves)
    records, again = unsaved_records(ledger, "key"), Ledger(ledger.setting)
    assert restore(again, "key", records) == 0
    again.changed.update(again.moves)
    assert again.verdict() == ledger.verdict()
    assert unsaved_records(again, "key") == records
    assert restore(Ledger(ledger.setting), "another key", records) == len(records)


def test_the_work_count_shows_a_change_to_the_search():
    """A refactoring leaves these as they are. A change to a rule or an order moves them: say so in its commit."""
    counts = []
    for game in load_game(), load_game(mode="hard"), load_game("english", length=7), load_game(game="distle", length=3):
        problem = problem_of(game)
        group = problem.split(problem.root, len(game.guesses) // 2)[2]
        counts.append(whole_table(problem, NEVER).prove(group, NEVER).found.work)
    assert counts == [55154, 636894, 312090, 144595]
