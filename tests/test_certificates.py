"""Certificates: true ones check, and one that is changed in any way that matters does not."""

import json
import lzma
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import oracle
import pytest
from guesstree import InputError
from guesstree.builder import build, certify, import_tree
from guesstree.builder.actions.proving import Unproved, proofs_of
from guesstree.checker import FalseProof, certificate, check, rules
from guesstree.checker.certificate import read_certificate
from guesstree.db import SHIPPED, stored_tree
from guesstree.games import Game, Rules, load_game
from searching import KINDS, any_small_game, medium_game, rank_of, with_weights

PARENT, GUESS, ANSWER, FLOOR = range(4)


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
        header = certificate.Claim("", name, mode, 6, "wins", "", [], words, [1] * len(words), words, [], 0, 0, 0, [])
        game, everyone = rules.game_of(header), np.arange(len(words), dtype=np.uint16)
        for number, guess in enumerate(words):
            marks = [oracle.feedback(Rules(name), guess, secret) for secret in words]
            codes = rules.feedback(game, number, everyone).tolist()
            assert len(set(codes)) == len(set(marks)) == len(set(zip(codes, marks, strict=True)))
            secret = dice.randrange(len(words))
            hints = rules.hints_after(game, np.zeros(game.facts.shape[1], np.int64), number, everyone[secret])
            legal = [rules.are_met(hints, game.facts, word) for word in range(len(words))]
            assert legal == [oracle.is_legal(mode, word, guess, marks[secret]) for word in words]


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
    from guesstree.checker import positions

    monkeypatch.setattr(positions, "_hash", lambda *_: 0)
    monkeypatch.setattr(positions, "answers_at", positions.answers_at.py_func)
    zeros, asked = np.zeros(1, np.int64), {"answers": np.array([0, 1]), "played": 1, "hints": np.array([4])}
    listed = positions.Positions(
        asked["answers"], np.array([0, 2]), zeros + 1, np.array([[4]]), zeros, zeros, zeros + 9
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


def test_files_that_cannot_be_read_are_refused_before_numba_loads(proof, cli):
    whole = Path("proof.cert").read_bytes()
    line = json.dumps(proof.header | {"positions": [10**9]}).encode() + b"\n"
    files = {
        whole[:-30]: "damaged or cut short",
        whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]: "damaged or cut short",
        b"": "not a certificate",
        b"salet": "not a certificate",
        lzma.compress(b"[" * 100_000): "not JSON",
        lzma.compress(b'{"format": "guesstree certificate", "version": 2}'): "upgrade",
        lzma.compress(lzma.decompress(whole)[:-8]): "cut short",
        lzma.compress(lzma.decompress(whole) + b"x"): "goes on after",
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
    for name in header.keys() - {"positions", "name", "version"}:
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
