"""Reading a certificate. Nothing in it is believed yet; this only makes sure that it has the documented form."""

import hashlib
import json
import lzma
import re
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import GuesstreeError, InputError

Array: TypeAlias = NDArray[Any]

FORMAT, VERSION = "guesstree certificate", 1
MOST_CLAIM_BYTES = 1 << 25
MOST_POSITIONS = 1 << 24
MOST_ANSWERS = (1 << 16) - 1
MOST_PAIRS = 1 << 32  # of an answer and a guess
MOST_WEIGHT = 10_000_000
LONGEST_WORD, MOST_GUESSES = 31, 100
_WORD = re.compile(f"[^\n\ud800-\udfff]{{1,{LONGEST_WORD}}}")
MODES = {"wordle": ("easy", "hard", "strict"), "distle": ("easy",)}


class FalseProof(GuesstreeError):
    """A certificate that is well formed, but does not prove what it claims."""


class Claim(NamedTuple):
    """No strategy for this game that starts with `opening` is better than the one with these paths and figures."""

    name: str  # only a label
    game: str
    mode: str
    max_guesses: int
    objective: str
    fold: str
    opening: list[str]
    answers: list[str]
    weights: list[int]
    guesses: list[str]
    paths: list[list[str]]
    score: int
    lost: int
    worst: int
    positions: list[int]  # in each proof

    @property
    def lost_weight(self) -> int:
        games = zip(self.weights, self.paths, strict=True)
        return sum(weight for weight, path in games if len(path) > self.max_guesses)

    def summary(self) -> dict[str, Any]:
        """With a size and a fingerprint in place of each list."""
        lists = {"answers": self.answers, "guesses": self.guesses, "weights": list(map(str, self.weights))}
        ids = {f"{name}_id": hashlib.sha256("\n".join(items).encode()).hexdigest() for name, items in lists.items()}
        sizes = {"answers": len(self.answers), "guesses": len(self.guesses), "weight": sum(self.weights)}
        sizes["lost_weight"] = self.lost_weight
        more = {"opener": self.paths[0][0], "fixed_opener": bool(self.opening), "positions": sum(self.positions)}
        plain = {name: value for name, value in self._asdict().items() if name not in ("weights", "paths")}
        return plain | ids | sizes | more


class Proof(NamedTuple):
    """Position 0 is the start. Any other is what `guess` leaves of `parent`, if `answer` is the secret."""

    parent: Array
    guess: Array
    answer: Array
    floor: Array


def read_certificate(path: Path) -> tuple[Claim, list[Proof]]:
    try:
        with lzma.LZMAFile(path, format=lzma.FORMAT_XZ) as file:
            claim = _claim(file.readline(MOST_CLAIM_BYTES))
            tables = [file.read(32 * count) for count in claim.positions]
            _require([32 * count for count in claim.positions] == list(map(len, tables)), "it is cut short")
            _require(not file.read(1), "it goes on after its last position")
    except (lzma.LZMAError, EOFError):
        raise InputError(f"{path} is not a certificate, or is damaged or cut short.") from None
    except (ValueError, RecursionError) as fault:
        reason = fault if isinstance(fault, InputError) else "its first line is not JSON"
        raise InputError(f"{path} cannot be read as a certificate: {reason}.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    return claim, [Proof(*np.frombuffer(table, "<i8").astype(np.int64).reshape(4, -1)) for table in tables]


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise InputError(fault)


def _has_type(value: Any, kind: Any) -> bool:
    if items := getattr(kind, "__args__", None):
        return type(value) is list and all(_has_type(item, *items) for item in value)
    return type(value) is kind


def _claim(line: bytes) -> Claim:
    _require(len(line) < MOST_CLAIM_BYTES, f"its first line is over the limit of {MOST_CLAIM_BYTES:,} bytes")
    fields = json.loads(line)
    _require(isinstance(fields, dict) and fields.get("format") == FORMAT, "it is some other kind of file")
    _require(fields.get("version") == VERSION, f"only version {VERSION} is known here, so upgrade guesstree")
    for name, kind in Claim.__annotations__.items():
        _require(_has_type(fields.get(name), kind), f"`{name}` is missing or of the wrong type")
    it = Claim(*map(fields.get, Claim._fields))
    _require(it.mode in MODES.get(it.game, ()) and it.objective in ("wins", "score", "worst"), "its rules are unknown")
    _require(1 <= it.max_guesses <= MOST_GUESSES, f"the guess limit must be from 1 to {MOST_GUESSES}")
    pairs = zip(it.fold[::4], it.fold[2::4], strict=False)
    _require(it.fold == ",".join(map("=".join, pairs)), "`fold` must be pairs such as a=b,c=d")
    _require(is_checkable(len(it.answers), len(it.guesses)), "its lists are empty, or over the limit")
    _require(all(words == sorted(set(words)) for words in (it.answers, it.guesses)), "its lists must be sorted")
    _require(set(it.guesses).issuperset([*it.answers, *it.opening]), "an answer or opener is not among the guesses")
    _require(all(map(_WORD.fullmatch, it.guesses)), "a guess is not a word")
    _require(it.game == "distle" or len(set(map(len, it.guesses))) == 1, "its words differ in length")
    _require(len(it.weights) == len(it.paths) == len(it.answers), "each answer needs a weight and a path")
    _require(min(it.weights) > 0 and sum(it.weights) <= MOST_WEIGHT, f"weights go from 1 to {MOST_WEIGHT:,} in all")
    _require(len(it.positions) == 1 + (it.objective == "worst"), "it has the wrong number of proofs")
    _require(min(it.positions) > 0, "a proof has no positions")
    _require(sum(it.positions) <= MOST_POSITIONS, f"it is over the limit of {MOST_POSITIONS:,} positions")
    return it


def is_checkable(answers: int, guesses: int) -> bool:
    return 0 < answers <= MOST_ANSWERS and answers * guesses <= MOST_PAIRS
