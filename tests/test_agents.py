"""Both agents, in hosts that keep the two course engines' protocols."""

import pickle
import random
import sys
from pathlib import Path

import oracle
import pytest
from guesstree.builder import build
from guesstree.games import Game, Rules, load_game
from guesstree.solver import DistlePlayer, WordleAgent, live
from joblib import Parallel, delayed

STATES = {"g": 1, "y": -1, "b": 0}
DISTLE_WORDS = load_game(game="distle", length=range(2, 6)).answers[::3]


class WordleHost:
    def __init__(self, words, mode="easy", limit=6, rejects=()):
        self.dictionary = [word.upper() for word in words]
        self.letters = sorted(set("".join(self.dictionary)), reverse=True)
        self.mode, self.limit, self.rejects = mode, limit, set(rejects)
        settings = {"word_length": len(words[0]), "num_guesses": limit, "mode": mode}
        self.agent = WordleAgent(dictionary=self.dictionary, letters=self.letters, **settings)

    def play(self, secret):
        secret, turns = secret.upper(), []
        percepts = (0, [-1] * len(secret), [0] * len(secret))
        for _ in range(100):
            guess = self.agent.AgentFunction(percepts)
            if turns and turns[-1][0] == secret:
                return len(turns)
            if len(turns) == self.limit:
                return 2 * self.limit
            assert guess in self.dictionary
            assert all(oracle.is_legal(self.mode, guess, *turn) for turn in turns)
            if guess not in self.rejects:
                turns.append((guess, oracle.tiles(guess, secret)))
                percepts = (len(turns), [self.letters.index(c) for c in guess], [STATES[t] for t in turns[-1][1]])
        raise AssertionError("the agent is stuck")


def play_distle(player, words, secret, matches_first=True, limit=10):
    player.start_new_game(set(words), limit)
    for turn in range(1, limit + 1):
        guess = player.make_guess()
        assert guess in words
        if guess == secret:
            return turn
        marks = oracle.edits(guess, secret, matches_first)
        player.get_feedback(guess, len(marks), list(marks))
    return 2 * limit


@pytest.fixture
def searches(monkeypatch):
    """The positions that get searched live."""
    seen, search = [], live.quick_guess
    monkeypatch.setattr(live, "quick_guess", lambda position: seen.append(position) or search(position))
    return seen


@pytest.mark.parametrize("mode", ["easy", "hard"])
def test_the_wordle_agent_plays_the_course_files_strategy(mode, searches):
    words = ["Buße", "Käfig", "Käfig", "o'der", *load_game("spanish").answers[::20], *load_game().answers[-60:]]
    Path("course.txt").write_bytes("\n".join(words).encode("iso-8859-15"))
    game = load_game("course.txt", cosc343=True, mode=mode, max_guesses=3)
    strategy = build(game, time_limit=0)
    host = WordleHost([word.upper() for word in words if "'" not in word], mode, limit=3)
    before = host.dictionary[:], host.letters[:]
    assert strategy.lost
    assert sum(map(host.play, game.answers)) == strategy.score
    assert (host.dictionary, host.letters) == before
    assert not searches


def test_the_wordle_agent_prefers_score_to_wins():
    words = ["berry", "bound", "cough", "ditty", "droit", "junta", "mound", "round", "shine", "sound", "thump", "which"]
    for objective, score in ("wins", 29), ("score", 28):
        build(Game.of(words, rules=Rules("wordle", "hard", 3, objective)))
        assert sum(map(WordleHost(words, "hard", 3).play, words)) == score


def test_support_words_find_the_strategy_for_the_answers(searches):
    game = load_game()
    assert sum(map(WordleHost(game.guesses).play, game.answers)) == 7920
    assert not searches


def test_secrets_beyond_a_stored_trees_answers_are_still_found():
    game = load_game()
    host = WordleHost(game.guesses, limit=6)
    assert sum(map(host.play, game.guesses[::400])) < 5 * len(game.guesses[::400])


@pytest.mark.parametrize("mode", ["easy", "hard"])
def test_live_wordle_searches_each_position_once(mode, searches):
    words = load_game("spanish", length=4).answers
    first = list(map(WordleHost(words, mode).play, words[::40]))
    done = len(searches)
    assert list(map(WordleHost(words, mode).play, words[::40])) == first
    assert len(searches) == done
    assert sum(len(position.answers) == len(words) for position in searches) == 1
    assert sum(first) / len(first) < 1.15 * build(load_game("spanish", length=4, mode=mode), time_limit=0).mean


def test_a_rejected_guess_is_answered_with_another_legal_word():
    words = load_game().answers[::10]
    host = WordleHost(words, "hard", 10)
    host.rejects = {host.agent.AgentFunction((0, [], [])), *host.dictionary[::2]}
    assert all(host.play(secret) <= 10 for secret in host.dictionary if secret not in host.rejects)


@pytest.mark.parametrize("content", [b"not a database" * 100, b"", None], ids=["damaged", "empty", "folder"])
def test_agents_play_on_without_a_usable_database(db, content):
    db.mkdir() if content is None else db.write_bytes(content)
    words = load_game().answers[::25]
    assert WordleHost(words).play(words[3]) <= 6
    assert play_distle(DistlePlayer(), words, words[3]) <= 10
    assert content is None or db.read_bytes() == content


def test_the_distle_player_scores_what_is_stored(searches):
    words = DISTLE_WORDS[::4]
    strategy, player = build(Game.of(words, rules=Rules("distle", max_guesses=10)), time_limit=0), DistlePlayer()
    assert sum(play_distle(player, words, secret) for secret in words) == strategy.score
    assert not searches


@pytest.mark.parametrize("stored", [False, True])
def test_the_distle_player_wins_under_another_tie_break(stored):
    words = DISTLE_WORDS[1 + stored :]  # a dictionary of its own, since the process remembers a host's habits
    if stored:
        build(Game.of(words, rules=Rules("distle", max_guesses=10)), time_limit=0)
    player, secrets = DistlePlayer(), random.Random(0).sample(words, 60)
    assert max(play_distle(player, words, secret, matches_first=False) for secret in secrets) <= 10


def test_the_distle_player_stays_on_its_tree_under_another_tie_break(searches):
    words = DISTLE_WORDS[3:]
    strategy, player = build(Game.of(words, rules=Rules("distle", max_guesses=10)), time_limit=0), DistlePlayer()
    turns = [play_distle(player, words, secret, matches_first=False) for secret in words[::8]]
    assert sum(turns) / len(turns) < 1.05 * strategy.mean
    assert len(searches) < len(turns) / 10


def test_the_distle_player_takes_any_entries_and_a_change_of_dictionary():
    player = DistlePlayer()
    for words in ["", "Paris", "paris", "it's", "a" * 45, "new york", "pairs"], ["ONE", "TWO", "TEN"], ["x"]:
        assert max(play_distle(player, words, secret) for secret in words) <= 10


def test_the_distle_player_survives_feedback_that_nothing_fits():
    player = DistlePlayer()
    player.start_new_game(set(DISTLE_WORDS), 10)
    guesses = []
    for _ in range(10):
        guesses.append(player.make_guess())
        player.get_feedback(guesses[-1], 9, list("TTTTTTTTT"))
    assert len(set(guesses) & set(DISTLE_WORDS)) == 10


def test_work_outlives_a_pickled_player(searches):
    player, secret = DistlePlayer(), DISTLE_WORDS[5]
    turns, done = play_distle(player, DISTLE_WORDS, secret), len(searches)
    assert play_distle(pickle.loads(pickle.dumps(player)), DISTLE_WORDS, secret) == turns
    assert len(searches) == done


def test_the_distle_player_in_two_joblib_workers(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    games = (delayed(play_distle)(DistlePlayer(), DISTLE_WORDS, secret) for secret in DISTLE_WORDS[::300])
    assert max(Parallel(n_jobs=2)(games)) <= 10


def test_a_stored_tree_needs_no_heavy_import(spawn):
    build(Game.of(["cat", "cot", "coat", "act"], rules=Rules("distle", max_guesses=10)))
    script = """
import sys
from guesstree.cli import main
from guesstree.games import load_game
from guesstree.solver import DistlePlayer, WordleAgent
print(WordleAgent(list(load_game().guesses), list("abc"), 5, 6, "hard").AgentFunction((0, [], [])))
player = DistlePlayer()
player.start_new_game({"cat", "cot", "coat", "act"}, 10)
player.make_guess()
main(["next", "salet", "bybbb"], standalone_mode=False)
print(sorted({"numba", "numpy", "sqlalchemy"} & set(sys.modules)))
"""
    lines = spawn("-c", script, command=sys.executable).communicate()[0].splitlines()
    assert (lines[0], lines[-1]) == ("salet", "[]")
