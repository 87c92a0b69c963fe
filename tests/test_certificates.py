"""Certificates: true ones check, and one that is changed in any way that matters does not."""

import json
import lzma
import random
import subprocess
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import oracle
import pytest
from guesstree import InputError
from guesstree.builder import build, certify, import_tree
from guesstree.builder.actions.proving import Unproved, proofs_of
from guesstree.checker import Claim, FalseProof, certificate, check, groups, positions, rules, tree
from guesstree.checker.certificate import read_certificate
from guesstree.db import SHIPPED, stored_tree
from guesstree.games import Game, Rules, load_game
from searching import KINDS, any_small_game, medium_game, rank_of, with_weights

PARENT, GUESS, ANSWER, FLOOR = range(4)
RELEASED = Path(__file__).parent / "format-1.cert"  # written by the first release that had certificates


class Contents:
    """A certificate, read and written here by its documented format. Saving makes its checksums right."""

    def __init__(self, file="proof.cert"):
        line, _, rest = lzma.decompress(Path(file).read_bytes()).partition(b"\n")
        self.header = json.loads(line)
        ends = np.cumsum(self.header["positions"])[:-1]
        self.proofs = [each.reshape(4, -1).T.copy() for each in np.split(np.frombuffer(rest, "<i8"), 4 * ends)]

    def save(self):
        header = self.header | {"positions": list(map(len, self.proofs))}
        tables = b"".join(proof.T.astype("<i8").tobytes() for proof in self.proofs)
        Path("changed.cert").write_bytes(lzma.compress(f"{json.dumps(header)}\n".encode() + tables, preset=0))
        return "changed.cert"

    def claim(self, paths):
        """Take another tree, with figures and a floor to match."""
        limit, lengths = self.header["max_guesses"], list(map(len, paths))
        score, lost = sum(n if n <= limit else 2 * limit for n in lengths), sum(n > limit for n in lengths)
        self.header |= {
            "paths": sorted(paths, key=lambda path: path[-1]),
            "score": score,
            "lost": lost,
            "worst": max(lengths),
        }
        self.proofs[0][0, FLOOR] = score + (lost << 32) * (self.header["objective"] == "wins")

    def unreadable(self, cause):
        with pytest.raises(InputError, match=cause):
            check(self.save())

    def refused(self, cause):
        with pytest.raises(FalseProof, match=cause):
            check(self.save())


def certified(game):
    strategy = build(game, time_limit=float("inf"))
    certify(game, "proof.cert")
    return strategy


def deep_game():
    """Its floors go several guesses deep."""
    return medium_game(0, "hard", answers=120, limit=6)


@pytest.fixture
def proof():
    certified(deep_game())
    assert check(Contents().save()).positions[0] > 100
    return Contents()


@pytest.fixture
def released():
    return Contents(RELEASED)


@pytest.mark.parametrize("objective", ["wins", "score", "worst"])
@pytest.mark.parametrize(("name", "mode"), KINDS)
def test_small_games_of_every_kind_check_and_match_brute_force(name, mode, objective):
    for seed in range(10):
        game = any_small_game(seed, name, mode, objective)
        strategy, proved = certified(game), check("proof.cert", game)
        assert rank_of(strategy) == oracle.best_rank(game)
        assert (proved.score, proved.lost, proved.worst) == (strategy.score, strategy.lost, strategy.worst)
        assert proved.summary()["answers_id"] == game.answers_id and proved.opening == list(game.opening)
        assert not game.weights or proved.summary()["weights_id"] == game.weights_id
        contents = Contents()
        contents.proofs[0][0, FLOOR] += 1  # the optimum is tight, so no floor above it may pass
        contents.refused("floor of position 0")


@pytest.mark.parametrize("mode", ["easy", "hard", "strict"])
def test_larger_games_with_losses_and_weights(mode):
    for seed in range(3):
        game = medium_game(seed, mode, limit=3 + seed)
        game = with_weights(game, seed) if seed else game
        assert certified(game).score == check("proof.cert", game).score


def test_the_checkers_rules_agree_with_the_oracle():
    dice = random.Random(0)
    for name, mode in KINDS:
        words = oracle.random_words(dice, 40, [4] if name == "wordle" else [1, 2, 3, 4, 5], "abc")
        header = Claim("", name, mode, 6, "wins", "", [], words, [1] * len(words), words, [], 0, 0, 0, [])
        game, everyone = rules.game_of(header), np.arange(len(words), dtype=np.uint16)
        for number, guess in enumerate(words):
            marks = [oracle.feedback(Rules(name), guess, secret) for secret in words]
            codes = rules.feedback(game, number, everyone).tolist()
            assert len(set(codes)) == len(set(marks)) == len(set(zip(codes, marks, strict=True)))
            secret = dice.randrange(len(words))
            hints = rules.hints_after(game, np.zeros(game.facts.shape[1], np.int64), number, everyone[secret])
            legal = [rules.are_met(hints, game.facts, word) for word in range(len(words))]
            assert legal == [oracle.is_legal(mode, word, guess, marks[secret]) for word in words]


@pytest.mark.parametrize("length", [5, 9])
def test_counting_by_batches_never_misses_more_than_is_missed(length):
    """The longer words make more groups than have marks."""
    dice = random.Random(0)
    words = oracle.random_words(dice, 600, [length], "abcdefg")
    weights = [dice.randint(1, 8) for _ in words]
    game = rules.game_of(Claim("", "wordle", "easy", 6, "wins", "", [], words, weights, words, [], 0, 0, 0, []))
    number, mark = groups.groups_of(game, 7, 20)
    shortfalls = []
    for size in 1, 5, 60, len(words):
        answers = np.array(sorted(dice.sample(range(len(words)), size)), np.uint16)
        missed = np.zeros(groups.GUESSES_AT_ONCE, np.int32)
        for first_group in range(0, groups.MARKED_GROUPS, groups.GROUPS_AT_ONCE):
            groups.add_missed(mark, first_group, answers, game.weight, missed)
        for column in range(20):
            split = {}
            for word in game.word[answers]:
                split.setdefault(oracle.tiles(words[7 + column], words[word]), []).append(weights[word])
            truth = sum(sum(group) - max(group) for group in split.values())
            stamps = np.zeros(len(words) + 1, np.int64)
            assert groups.all_missed(number, column, answers, game.weight, stamps, 1) == truth
            shortfalls.append(truth - missed[column])
    assert min(shortfalls) == 0
    if length == 5:
        assert max(shortfalls) == 0
    else:
        assert number.max() > groups.MARKED_GROUPS


def test_every_guess_of_a_long_list_is_tried():
    """One guess alone beats the tree. It is put on each side of the joins between runs of guesses."""
    words, run = ["drill", "frill", "grill", "krill", "prill"], groups.GUESSES_AT_ONCE
    certified(Game.of(words))
    useless = ["".join(letters) for letters in product("abc", repeat=5)]
    for earlier in run - 1, run, run + 1:
        contents = Contents()
        added = earlier - len(words)
        contents.header["guesses"] = [*useless[:added], *words, "zdfgk"]
        contents.proofs[0][:, [GUESS, ANSWER]] += added
        contents.refused("position 0 fails for zdfgk")
        contents.header["guesses"].pop()
        assert check(contents.save()).score == 15


def test_a_floor_raised_by_one_passes_only_if_it_is_still_true(proof):
    game, table, refused = deep_game(), proof.proofs[0], 0
    words = game.guesses
    for row in [row for row in table[1:] if row[PARENT] == 0][:60]:
        marks = oracle.tiles(words[row[GUESS]], words[row[ANSWER]])
        group = [word for word in game.answers if oracle.tiles(words[row[GUESS]], word) == marks]
        if len(group) <= 9:
            legal = [word for word in words if oracle.is_legal("hard", word, words[row[GUESS]], marks)]
            lost, score = oracle.optimum(Game.of(group, legal, Rules("wordle", "hard", 5)))
            if not lost and score == row[FLOOR]:
                row[FLOOR] += 1
                proof.refused("floor of position")
                row[FLOOR] -= 1
                refused += 1
    assert refused >= 3


def test_a_needed_position_dropped(proof):
    table = proof.proofs[0]
    opener = proof.header["guesses"].index(proof.header["paths"][0][0])
    needed = np.flatnonzero((table[:, PARENT] == 0) & (table[:, GUESS] == opener))[-1]
    is_kept = np.arange(len(table)) != needed
    for row in range(needed, len(table)):
        is_kept[row] &= is_kept[table[row, PARENT]]
    table[:, PARENT] = np.cumsum(is_kept)[table[:, PARENT]] - 1
    proof.proofs[0] = table[is_kept]
    proof.refused("floor of position 0")


@pytest.mark.parametrize("other", ["answers", "turn", "hints"])
def test_a_floor_serves_only_its_own_position(other, monkeypatch):
    """Every position gets the same hash here, so that only the comparison in full tells them apart."""
    monkeypatch.setattr(positions, "_hash", lambda *_: 0)
    zeros, asked = np.zeros(1, np.int64), {"answers": np.array([0, 1]), "played": 1, "hints": np.array([4])}
    listed = positions.Positions(
        asked["answers"], np.array([0, 2]), zeros + 1, np.array([[4]]), zeros + 9, zeros, zeros
    )
    change = {"answers": {"answers": np.array([0, 2])}, "turn": {"played": 2}, "hints": {"hints": np.array([6])}}[other]
    assert positions.listed_floor.py_func(listed, **asked) == 9
    assert positions.listed_floor.py_func(listed, **asked | change) == 0


def test_a_guess_added_to_the_list():
    certified(Game.of(["drill", "frill", "grill", "krill", "prill"]))
    contents = Contents()
    contents.header["guesses"].append("zdfgk")
    contents.refused("fails for zdfgk")


def test_an_illegal_hard_mode_move():
    words = ["drill", "frill", "grill", "krill", "prill"]
    certified(Game.of(words, ["zdfgk"], Rules(mode="hard"), opener="prill"))
    contents = Contents()
    contents.claim([["prill"], *(["prill", "zdfgk", word] for word in words[:4])])
    contents.refused("plays zdfgk .* not allowed")
    contents.header["mode"], contents.proofs[0][1, FLOOR] = "easy", 8
    assert check(contents.save()).score == 13


def test_a_worse_tree_with_a_matching_claim(proof):
    longest = max(proof.header["paths"], key=len)
    proof.claim([[*path[:-1], path[-2], path[-1]] if path is longest else path for path in proof.header["paths"]])
    proof.refused("not allowed|floor of position 0")
    words = ["drill", "frill", "grill", "krill", "prill"]
    certified(Game.of(words, ["fudgy"]))
    contents = Contents()
    contents.claim([words[: found + 1] for found in range(5)])
    contents.refused("floor of position 0 fails for")
    contents.proofs[0][0, FLOOR] = 11
    contents.refused("a better tree may exist")


def test_a_position_that_rests_on_itself(proof):
    proof.proofs[0][7, PARENT] = 7
    proof.refused("does not follow from an earlier one")


def test_a_guess_that_learns_nothing_cannot_pass_a_floor_round_in_a_circle():
    certified(Game.of(["drill", "frill", "grill"], ["about"]))
    contents = Contents()
    contents.proofs[0] = np.array([[max(row - 1, 0), 0, 1, 99] for row in range(5)])
    contents.refused("floor of position")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda it: it.update(score=it["score"] - 1), "unlike its claim"),
        (lambda it: it["paths"][0].append(it["paths"][0][0]), "goes on after"),
        (lambda it: it["paths"][3].pop(), "no one move"),
        (lambda it: it["paths"][0].insert(0, it["paths"][1][-1]), "no one move"),
        (lambda it: it.update(opening=[it["paths"][0][-1]]), "not allowed"),
        (lambda it: it.update(mode="easy"), "floor of position"),
    ],
)
def test_other_changes(proof, change, cause):
    change(proof.header)
    proof.refused(cause)


def test_a_worst_case_needs_its_second_proof():
    words = ["drill", "frill", "grill", "krill", "prill"]
    assert certified(Game.of(words, ["fudgy"], Rules(objective="worst"))).worst == 3
    contents = Contents()
    contents.proofs[1][0, FLOOR] -= 1
    contents.refused("a better tree may exist")
    contents = Contents()
    contents.header["guesses"].append("zdfgk")
    contents.proofs[0][0, FLOOR] = contents.header["score"]
    contents.refused("fails for zdfgk")


def test_two_proofs_share_the_limit_on_positions(monkeypatch):
    game = Game.of(["drill", "frill", "grill", "krill", "prill"], ["fudgy"], Rules(objective="worst"))
    certified(game)
    monkeypatch.setattr("guesstree.builder.actions.proving.MOST_POSITIONS", sum(check("proof.cert").positions) - 1)
    with pytest.raises(InputError, match="too large for a certificate"):
        certify(game, "other.cert")
    assert not Path("other.cert").exists()


def test_a_released_certificate_still_checks(cli):
    proved = cli.json("check", RELEASED)
    assert [proved[name] for name in ("score", "lost", "lost_weight", "worst")] == [984, 14, 26, 6]
    assert (proved["mode"], proved["opening"], proved["fold"]) == ("hard", ["salet"], "y=i")


def test_a_row_twice(released):
    released.proofs[0] = np.vstack([released.proofs[0], np.tile(released.proofs[0][-1], (200_000, 1))])
    released.refused("the same parent, guess and answer")


def test_of_two_rows_for_one_position_the_higher_floor_is_checked():
    certified(Game.of(["drill", "frill", "grill", "krill"]))
    for pair in (6, 5), (5, 6), (6, 7), (7, 6):  # what is left after `drill` costs 6
        contents = Contents()
        table = contents.proofs[0]
        others = table[1:][table[1:, GUESS] + table[1:, PARENT] > 0]
        after_drill = (table[:, PARENT] == 0) & (table[:, GUESS] == 0) & (np.arange(len(table)) > 0)
        assert len(others) == len(table) - 2 and table[after_drill, FLOOR] == 6
        table[after_drill] = [0, 0, 1, pair[0]]
        contents.proofs[0] = np.vstack([table, [0, 0, 2, pair[1]]])
        if 7 in pair:
            contents.refused("floor of position [1-9]")
        else:
            assert check(contents.save()).score == 10


def test_rows_that_go_on_past_the_last_price():
    certified(Game.of(["drill", "frill", "grill"], ["about"]))
    contents = Contents()
    contents.proofs[0] = np.array([[max(row - 1, 0), 0, 1, 99] for row in range(8)])
    contents.refused("past the last guess that has a price")


def test_a_row_with_no_answers():
    certified(Game.of(["drill", "frill", "grill"]))
    contents = Contents()
    contents.proofs[0] = np.array([[0, 0, 0, 6], [0, 0, 1, 3], [1, 0, 0, 1]])
    contents.refused("has no answers")


def test_a_path_that_goes_on_and_on(monkeypatch):
    words = ["drill", "frill", "grill"]
    certified(Game.of(words, rules=Rules(max_guesses=2)))
    monkeypatch.setattr(tree, "MOST_IDLE_MOVES", 3)
    contents = Contents()
    contents.claim([words[:1], words[:2], [*words[:2], *["drill"] * 3, "grill"]])
    assert check(contents.save()).worst == 6
    contents.claim([words[:1], words[:2], [*words[:2], *["drill"] * 100_000, "grill"]])
    contents.unreadable("moves that learn nothing")


def test_the_starts_floor_comes_first(released):
    """The other faults here are met sooner, in the order of the file or of the guesses."""
    released.header["paths"][0].pop()
    released.proofs[0][0, FLOOR] -= 1
    released.refused("a better tree may exist")

    words = ["drill", "frill", "grill", "krill", "prill"]
    useless = ["".join(letters) for letters in product("abc", repeat=5)]
    certified(Game.of(words, useless))
    contents = Contents()
    contents.proofs[0][-1, FLOOR] = 1 << 40
    every_answer = range(len(useless), len(useless) + len(words))
    padding = [[0, guess, answer, 0] for guess in range(len(useless)) for answer in every_answer]  # for a long proof
    contents.proofs[0] = np.vstack([contents.proofs[0], padding])
    contents.refused("position [1-9][0-9]* fails for [a-p]")
    contents.header["guesses"].append("zdfgk")
    contents.refused("position 0 fails for zdfgk")


def test_the_limit_on_answers_among_the_positions_is_exact(monkeypatch):
    claim, (proof,) = read_certificate(RELEASED)
    listed = positions.positions_of(rules.game_of(claim), proof, claim.max_guesses).start[-1]
    monkeypatch.setattr(positions, "MOST_LISTED_ANSWERS", int(listed))
    assert check(RELEASED) == claim
    monkeypatch.setattr(positions, "MOST_LISTED_ANSWERS", int(listed) - 1)
    with pytest.raises(InputError, match="more answers among them"):
        check(RELEASED)


@pytest.mark.parametrize(("module", "subject"), [(rules, "words"), (positions, "positions")])
def test_the_limit_on_hints(module, subject, released, monkeypatch):
    monkeypatch.setattr(module, "MOST_HINT_BYTES", 8)
    released.unreadable(f"hints of the certificate's {subject}")


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("guesstree.checker.certificate._unpack", MemoryError()),
        ("guesstree.checker.floors._first_fault", MemoryError("Allocation failed")),
        ("guesstree.checker.rules.game_of", OSError("Could not find/load shared object file")),
        ("guesstree.checker.rules.game_of", ImportError("failed to map segment from shared object")),
        ("threading.Thread.start", RuntimeError("can't start new thread")),
    ],
)
def test_too_little_memory_is_no_verdict(step, error, cli, monkeypatch):
    monkeypatch.setattr(step, Mock(side_effect=error))
    assert "neither proved nor refuted" in cli.error("check", RELEASED)


@pytest.mark.parametrize("word", ["z z z", "zzzz\u00a0", "zzzz\x1b", "zzzz\u202e", "zzzz\ud800"])
def test_a_word_cannot_hold_prose_or_controls(word, released):
    released.header["guesses"] = sorted([*released.header["guesses"], word])
    released.unreadable("a space or an invisible character")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 1.0}, "not a whole number"),
        ({"version": True}, "not a whole number"),
        ({"version": "1"}, "not a whole number"),
        ({"long_tiles": "ll"}, "a key that version 1 does not"),
        ({"version": 2}, "`long_tiles` is missing"),
        *(({"version": 2, "long_tiles": bad}, "`long_tiles` must be") for bad in ("l", "ll,ch", "ll,ll", "ll,", "l l")),
        ({"banned": []}, "a key that version 1 does not"),
        ({"fold": "y=i,y=e"}, "none replaced twice"),
        ({"fold": "y=i,\x9b=e"}, "`fold` must be"),
        ({"opening": ["salet"] * 6}, "5 words at most"),
        ({"paths": [["is proved. So"]]}, "not among the guesses"),
    ],
)
def test_a_claim_of_another_form(change, cause, released):
    released.header |= change
    released.unreadable(cause)


def test_a_name_cannot_drive_the_terminal(released, cli):
    released.header["name"] = "é\x1b\x7f\x9b\u202e\udcff"
    assert cli.json("check", released.save())["name"] == r"é\x1b\x7f\x9b\u202e\udcff"


def test_a_tile_that_looks_like_a_space_is_escaped(cli):
    certified(Game.of(["is\u2800true", "is\u2800real"], tiles="characters", opener="is\u2800true"))
    verdict = cli("check", "proof.cert").stdout
    assert r"opens with is\u2800true" in verdict and "\u2800" not in verdict


def test_the_commands_load_without_numpy():
    script = "import sys; sys.modules['numpy'] = None; import guesstree.cli.certificates"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_limit_of_zero_is_not_taken_for_no_option(cli):
    assert "guess limit" in cli.error("check", RELEASED, "--max-guesses", 0)


def test_files_that_cannot_be_read_are_refused_before_numba_loads(released, cli):
    whole = RELEASED.read_bytes()
    unpacked = lzma.decompress(whole)
    line = json.dumps(released.header | {"positions": [10**9]}).encode() + b"\n"
    files = {
        whole[:-30]: "damaged or cut short",
        whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]: "damaged or cut short",
        b"": "not a certificate",
        b"salet": "not a certificate",
        lzma.compress(b"[" * 100_000): "not JSON",
        lzma.compress(b'{"format": "guesstree certificate", "version": 3}'): "upgrade",
        lzma.compress(unpacked[:-8]): "cut short",
        lzma.compress(unpacked + b"x"): "goes on after its last position",
        whole + b"x": "after the end of its stream",
        whole + bytes(4): "after the end of its stream",
        whole + lzma.compress(b""): "after the end of its stream",
        lzma.compress(unpacked, check=lzma.CHECK_NONE): "no checksum",
        lzma.compress(b'{"score": 1, ' + unpacked[1:]): "a key twice",
        lzma.compress(b"\xef\xbb\xbf" + unpacked): "not JSON in UTF-8",
        lzma.compress(line): "over the limit",
        lzma.compress(b" " * (certificate.MOST_CLAIM_BYTES + 9), preset=0): "over the limit",
    }
    for content, cause in files.items():
        Path("bad.cert").write_bytes(content)
        assert cause in cli.error("check", "bad.cert")
    assert "No such file" in cli.error("check", "missing.cert")
    script = "import sys, pytest, guesstree.checker as c\n"
    script += "pytest.raises(ValueError, c.check, 'bad.cert'); print(*sys.modules)"
    assert (
        "numba" not in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    )


def test_any_field_of_the_wrong_kind_is_refused_plainly(proof):
    header = dict(proof.header)
    for name in header.keys() - {"positions", "name"}:
        for wrong in None, -1, "x", [], [[]], ["x"], [1.5], True:
            if wrong != header[name] or type(wrong) is not type(header[name]):
                proof.header = header | {name: wrong}
                with pytest.raises((InputError, FalseProof)):
                    check(proof.save())


def test_the_commands(cli, word_file, db):
    words = "--words", word_file("drill frill grill krill prill fudgy"), "--fold", "y=i"
    assert "No strategy is stored" in cli.error("certify", *words, "-o", "a.cert")
    cli("build", *words)
    assert "is a database" in cli.error("certify", *words, "-o", db)
    assert "Cannot write" in cli.error("certify", *words, "-o", "no/folder.cert")
    assert cli.json("certify", *words, "-o", "a.cert")["bytes"] == Path("a.cert").stat().st_size
    verified = cli("verify", *words).stdout
    assert str(db) in verified and "Not checked" in verified and "proved optimal" not in verified
    assert cli.json("verify")["database"] == str(SHIPPED)
    db.unlink()
    proved = cli.json("check", "a.cert", *words)
    assert [proved[name] for name in ("score", "lost", "opener", "fixed_opener", "optimal")] == [
        12,
        0,
        "fudgy",
        False,
        True,
    ]
    assert all(part in cli("check", "a.cert").stdout for part in ("limit 6", "fold", proved["answers_id"], "score 12"))
    assert (
        "differs in its mode and opening"
        in cli("check", "a.cert", *words, "--mode", "hard", "--opener", "drill", status=1).stderr
    )
    assert not db.exists()


def test_only_what_is_proved_is_certified(word_file):
    game = Game.of(["drill", "frill", "grill"])
    import_tree(game, word_file(["drill", "drill,frill", "drill,frill,grill"]))
    Path("kept.cert").write_text("earlier")
    with pytest.raises(InputError, match="not proved yet"):
        certify(game, "kept.cert")
    assert Path("kept.cert").read_text() == "earlier"
    for false_claim in game, replace(game, opener="drill"):
        with pytest.raises(Unproved):
            proofs_of(false_claim, stored_tree(game).strategy._replace(score=7), 1, lambda _: None)


def test_the_classic_tree_for_its_opener():
    shares = []
    certify(game := load_game(opener="salet"), "proof.cert")
    assert check("proof.cert", game, shares.append).score == read_certificate(Path("proof.cert"))[0].score == 7920
    assert shares == sorted(shares) and shares[-1] == 1
