"""What a certificate claims. Nothing in it is believed yet; this only makes sure that it has the documented form."""

import hashlib
import json
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, get_args

from .. import GuesstreeError, InputError, printable

FORMAT = "guesstree certificate"
VERSIONS = 1, 2  # the second is for a game with long tiles
MOST_POSITIONS = 1 << 24
MOST_ANSWERS = (1 << 16) - 1
MOST_PAIRS = 1 << 32  # of an answer and a guess
MOST_WEIGHT = 10_000_000
MOST_GUESSES = 100
LONGEST_WORD = 31
LONGEST_OPENING = 5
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
    long_tiles: str = ""

    @property
    def lost_weight(self) -> int:
        games = zip(self.weights, self.paths, strict=True)
        return sum(weight for weight, path in games if len(path) > self.max_guesses)

    def tiles(self) -> list[Sequence[str]]:
        """Of each guess."""
        fold = str.maketrans(self.fold[::4], self.fold[2::4])
        long_tiles = set(self.long_tiles.split(","))
        folded = (word.translate(fold) for word in self.guesses)
        return [_split(word, long_tiles) if self.long_tiles else word for word in folded]

    def as_json(self) -> str:
        """Version 1 wherever it will do, since more checkers know it."""
        fields = {"format": FORMAT, "version": 2 if self.long_tiles else 1, **self._asdict()}
        if not self.long_tiles:
            del fields["long_tiles"]
        return json.dumps(fields, ensure_ascii=False)

    def summary(self) -> dict[str, Any]:
        """With a size and a fingerprint in place of each list."""
        lists = {"answers": self.answers, "guesses": self.guesses, "weights": list(map(str, self.weights))}
        ids = {f"{name}_id": hashlib.sha256("\n".join(items).encode()).hexdigest() for name, items in lists.items()}
        sizes = {"answers": len(self.answers), "guesses": len(self.guesses), "weight": sum(self.weights)}
        sizes["lost_weight"] = self.lost_weight
        more = {"opener": self.paths[0][0], "fixed_opener": bool(self.opening), "positions": sum(self.positions)}
        plain = {name: value for name, value in self._asdict().items() if name not in ("weights", "paths")}
        return plain | ids | sizes | more


def _split(word: str, long_tiles: set[str]) -> tuple[str, ...]:
    """From the left, the longest long tile that fits, or else one character."""
    tiles = []
    while word:
        size = next((size for size in range(len(word), 1, -1) if word[:size] in long_tiles), 1)
        tiles.append(word[:size])
        word = word[size:]
    return tuple(tiles)


def require(holds: object, fault: str) -> None:
    if not holds:
        raise InputError(fault)


def is_checkable(answers: int, guesses: int) -> bool:
    return 0 < answers <= MOST_ANSWERS and answers * guesses <= MOST_PAIRS


def is_visible(text: str) -> bool:
    """Other text could pass for a sentence of the verdict, or drive a terminal."""
    return text.isprintable() and " " not in text


def read_claim(line: bytes) -> Claim:
    fields = _json_of(line)
    require(isinstance(fields, dict) and fields.pop("format", None) == FORMAT, "it is some other kind of file")
    version = fields.pop("version", None)
    require(type(version) is int, "its version is not a whole number")
    require(version in VERSIONS, "only versions 1 and 2 are known here, so upgrade guesstree")
    if version == 1:
        require("long_tiles" not in fields, "it has a key that version 1 does not")
        fields["long_tiles"] = ""
    for name, kind in Claim.__annotations__.items():
        require(_all_have_type([fields.get(name)], kind), f"`{name}` is missing or of the wrong type")
    require(len(fields) == len(Claim._fields), f"it has a key that version {version} does not")
    claim = Claim(**fields)
    _require_known_rules(claim)
    _require_proper_lists(claim)
    require(len(claim.positions) == (2 if claim.objective == "worst" else 1), "it has the wrong number of proofs")
    require(min(claim.positions) > 0, "a proof has no positions")
    require(sum(claim.positions) <= MOST_POSITIONS, f"it is over the limit of {MOST_POSITIONS:,} positions")
    return claim._replace(name=printable(claim.name))


def _json_of(line: bytes) -> Any:
    try:
        return json.loads(line.decode(), object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("its first line is not JSON in UTF-8") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers differ on which of a key's two values counts."""
    fields = dict(pairs)
    require(len(fields) == len(pairs), "it has a key twice")
    return fields


def _all_have_type(values: list[Any], kind: Any) -> bool:
    types = set(map(type, values))
    if item_kinds := get_args(kind):
        return types <= {list} and _all_have_type(list(chain.from_iterable(values)), item_kinds[0])
    return types <= {kind}


def _require_known_rules(claim: Claim) -> None:
    require(claim.mode in MODES.get(claim.game, ()), "its game or mode is unknown")
    require(claim.objective in ("wins", "score", "worst"), "its objective is unknown")
    require(1 <= claim.max_guesses <= MOST_GUESSES, f"the guess limit must be from 1 to {MOST_GUESSES}")
    require(len(claim.opening) <= LONGEST_OPENING, f"an opening has {LONGEST_OPENING} words at most")
    replacements = dict(zip(claim.fold[::4], claim.fold[2::4], strict=False))
    pairs = ",".join(f"{first}={second}" for first, second in replacements.items())
    require(claim.fold == pairs and is_visible(pairs), "`fold` must be pairs such as a=b,c=d, none replaced twice")
    tiles = claim.long_tiles.split(",") if claim.long_tiles else []
    are_runs = is_visible(claim.long_tiles) and all(1 < len(tile) <= LONGEST_WORD for tile in tiles)
    require(are_runs and tiles == sorted(set(tiles)), "`long_tiles` must be sorted runs of characters, such as ch,ll")


def _require_proper_lists(claim: Claim) -> None:
    answers, guesses = claim.answers, claim.guesses
    require(is_checkable(len(answers), len(guesses)), "its lists are empty, or over the limit")
    require(all(words == sorted(set(words)) for words in (answers, guesses)), "its lists must be sorted")
    named = chain(answers, claim.opening, chain.from_iterable(claim.paths))
    require(set(guesses).issuperset(named), "an answer, an opener or a word of a path is not among the guesses")
    lengths = set(map(len, guesses))
    require(min(lengths) > 0 and max(lengths) <= LONGEST_WORD, f"a word has from 1 to {LONGEST_WORD} characters")
    require(claim.game == "distle" or len(set(map(len, claim.tiles()))) == 1, "its words differ in length")
    require(is_visible("".join(guesses)), "a word holds a space or an invisible character")
    require(len(claim.weights) == len(claim.paths) == len(answers), "each answer needs a weight and a path")
    require(min(claim.weights) > 0, "a weight is under 1")
    require(sum(claim.weights) <= MOST_WEIGHT, f"its weights total over the limit of {MOST_WEIGHT:,}")
