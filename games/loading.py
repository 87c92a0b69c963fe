"""Making games from what users name."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, Unpack

from .. import InputError, printable, quoted, user_path
from ..dictionaries import LONGEST_WORD, TILES, Alphabet, WordList, load_words
from ..dictionaries.alphabets import has_syllables
from ..dictionaries.commonness import common_weights
from ..dictionaries.lists import encoding_for, load_excluded, load_history, load_weights
from .game import Game, Origin, texts
from .rules import VARIANTS, Rules, require_known
from .variant import Variant

_log = logging.getLogger(__name__)


class Options(TypedDict, total=False):
    """The CLI's game options."""

    game: str | None
    guesses: str | Path | None
    length: int | Sequence[int] | None
    max_guesses: int | None
    objective: str | None
    opener: str | Sequence[str] | None
    encoding: str | None
    cosc343: bool
    exclude: str | Path | None
    ban: str | Sequence[str] | None
    tiles: str | None
    fold: str | None
    digraphs: str | Sequence[str] | None
    weights: str | Path | None
    common: bool
    past: str | Path | None
    strategy: str | None
    db: str | Path | None  # where to look for `strategy`


class Grid(NamedTuple):
    games: list[Game]
    empty: list[tuple[str, int | None]]  # a list's name, and a length of which it has no words


class NoWords(InputError):
    """A list has no words of any length that was asked for."""


def load_game(words: str | Path | None = None, *, mode: str | None = None, **options: Unpack[Options]) -> Game:
    """One game. `words` and `guesses` are bundled names or files; the default is classic Wordle."""
    if len(_lengths(options) or ()) > 1 and (variant := _variant(options)).usual_length:
        raise InputError(f"A {variant.name.capitalize()} game has one word length. Only `build` takes a range.")
    return load_games(words, modes=[] if mode is None else [mode], **options)[0]


def load_games(words: str | Path | None = None, *, modes: Sequence[str] = (), **options: Unpack[Options]) -> list[Game]:
    """A game for each mode and, in Wordle, for each length."""
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no game option {name!r}.")
    if options.get("strategy") is not None:
        return [_stored_game({"words": words, "mode": modes, **options})]
    variant, lengths, rule_sets = _variant(options), _lengths(options), _rule_sets(modes or ["easy"], options)
    origin = Origin(variant.usual_words(lengths) if words is None else words, options)
    lists = [_read(origin.words, options)]
    alphabet = lists[0].alphabet
    if (guesses := options.get("guesses")) is not None:
        lists.append(_read(guesses, options, alphabet))
    if (exclude := options.get("exclude")) is not None:
        lists[0] = _without(lists[0], exclude, options)
    every_word = chain.from_iterable(part for each in lists for part in (each.answers, each.support))
    length_of = rule_sets[0].for_words(every_word, alphabet).length_of
    selections = [_select(lists, kept, length_of) for kept in _length_sets(variant, lists[0], lengths, length_of)]
    opener, name = options.get("opener"), lists[0].name
    by_length = [
        Game.spelled(rule_sets[0], answers, allowed, opener, name, alphabet) for answers, allowed in selections
    ]
    if banned := options.get("ban"):
        by_length = _banning(by_length, banned)
    games = []
    for first in map(_weigher(lists[0], options), by_length):
        games += [replace(first, rules=replace(first.rules, mode=rules.mode), origin=origin) for rules in rule_sets]
    return games


def load_grid(lists: Sequence[str | Path | None], modes: Sequence[str] = (), **options: Unpack[Options]) -> Grid:
    """The games of several lists. Only if none has words of the wanted lengths is that an error."""
    grid, lacks = Grid([], []), list[NoWords]()
    for words in lists:
        try:
            games = load_games(words, modes=modes, **options)
        except NoWords as lack:
            games, lacks = [], [*lacks, lack]
        grid.games.extend(games)
        present, name = {game.length for game in games}, games[0].name if games else printable(Path(words or "").name)
        if None not in present:  # Distle's lengths make one game
            wanted: Iterable[int | None] = _lengths(options) or present or [None]
            grid.empty.extend((name, length) for length in wanted if length not in present)
    if not grid.games:
        raise lacks[0]
    for each in lacks:
        _log.info("%s", each)
    return grid


def _stored_game(options: dict[str, Any]) -> Game:
    from ..db.naming import stored_game

    key, db = options.pop("strategy"), options.pop("db", None)
    for name, value in options.items():
        if value is not False and value not in (None, (), []):  # 0 equals False, but is an option that was given
            raise InputError(f"--strategy names a whole game, so it cannot go with --{name.replace('_', '-')}.")
    return stored_game(key, db)


def _weigher(main: WordList, options: Options) -> Callable[[Game], Game]:
    """Reads the files once, for any number of games."""
    file = options.get("weights")
    past_file = options.get("past")
    if file is not None and options.get("common"):
        raise InputError("--weights and --common both say how likely each answer is. Choose one.")
    if main.has_counts and file is None:
        _log.info(
            "%s has a column of numbers. To weigh the answers by it, name the file with --weights too.", main.name
        )
    encoding = _encoding(options)
    weights = None if file is None else load_weights(user_path(file), encoding, main.alphabet)

    def weigh(game: Game) -> Game:
        if weights is not None:
            game = game.weighted(weights, Path(file or "").name)
        elif options.get("common"):
            game = game.with_weights(common_weights(game.answers, game.name))
        elif main.weights:
            game = game.with_weights([main.weights[word] for word in game.answers])
        if past_file is None:
            return game
        past = load_history(user_path(past_file), encoding, game.spelling, game.allowed).intersection(game.answers)
        _log.info("%s of the answers have come up before, and so are unlikely.", f"{len(past):,}")
        return game.with_past(past)

    return weigh


def _encoding(options: Options) -> str | None:
    return encoding_for(options.get("encoding"), options.get("cosc343", False))


def _variant(options: Options) -> Variant:
    return VARIANTS[require_known(options.get("game") or "wordle", VARIANTS)]


def _lengths(options: Options) -> Sequence[int] | None:
    lengths = [length] if isinstance(length := options.get("length"), int) else length
    if lengths is not None and not (lengths and all(each in range(1, LONGEST_WORD + 1) for each in lengths)):
        raise InputError(f"Word lengths go from 1 to {LONGEST_WORD}, the shorter first.")
    return lengths


def _rule_sets(modes: Sequence[str], options: Options) -> list[Rules]:
    variant, limit, fold = _variant(options), options.get("max_guesses"), options.get("fold") or ""
    objective = options.get("objective") or ("score" if options.get("cosc343") else "wins")
    limit = variant.usual_limit if limit is None else limit
    typed = options.get("digraphs") or ""
    digraphs = typed if isinstance(typed, str) else ",".join(texts(typed, "The digraphs"))
    return [Rules(variant.name, mode, limit, objective, fold, digraphs) for mode in dict.fromkeys(modes)]


def _read(source: str | Path, options: Options, alphabet: Alphabet | None = None) -> WordList:
    usual_tiles = "codepoints" if options.get("cosc343") and not options.get("digraphs") else "letters"
    alphabet = alphabet or Alphabet(require_known(options.get("tiles") or usual_tiles, TILES))
    words = load_words(source, options.get("encoding"), options.get("cosc343", False), alphabet)
    if words.answers and has_syllables(words.answers[len(words.answers) // 2]):
        _log.info("Each syllable block of %s is one tile. Use --tiles jamo to play by letters.", words.name)
    return words


def _without(main: WordList, exclude: str | Path, options: Options) -> WordList:
    """Excluded answers stay allowed guesses."""
    dropped = load_excluded(exclude, _encoding(options), main).intersection(main.answers)
    if len(dropped) == len(main.answers):
        raise InputError(f"{Path(exclude).name} excludes every answer.")
    _log.info("Excluded %s of the answers.", f"{len(dropped):,}")
    answers = [word for word in main.answers if word not in dropped]
    return main._replace(answers=answers, support=[*main.support, *dropped])


def _banning(games: list[Game], typed: str | Sequence[str]) -> list[Game]:
    banned = {word for game in games for word in game.spellings(typed, "The banned words")}
    for word in sorted(banned):
        if not any(word in game.allowed for game in games):
            _log.info("%s is not in the word list, so it needs no ban.", quoted(word))
    return [game.without(banned) for game in games]


def _length_sets(
    variant: Variant, main: WordList, wanted: Sequence[int] | None, length_of: Callable[[str], int]
) -> list[set[int]]:
    """The word lengths of each game."""
    present = set(map(length_of, main.answers))
    if not present:
        raise InputError(f"{main.name} has no answers before its <support> line.")
    usual = [variant.usual_length] if variant.usual_length else range(1, LONGEST_WORD + 1)
    asked = set(wanted or (present if variant.usual_length and len(present) == 1 else usual))
    if not asked & present:
        raise NoWords(
            f"{main.name} has no words of length {' or '.join(map(str, sorted(asked)))}. "
            f"Choose a --length from {', '.join(map(str, sorted(present)))}."
        )
    if not variant.usual_length:
        return [asked]
    for length in sorted(asked - present):
        _log.info("%s has no words of length %d.", main.name, length)
    return [{length} for length in sorted(asked & present)]


def _select(
    lists: list[WordList], lengths: set[int], length_of: Callable[[str], int]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The answers, and all allowed guesses, of those lengths."""

    def kept(words: Sequence[str]) -> Sequence[str]:
        if lengths.issuperset(map(length_of, words)):
            return words
        return [word for word in words if length_of(word) in lengths]

    each = [[*kept(one.answers), *kept(one.support)] for one in lists]
    if not each[-1]:
        _log.info("%s adds no guesses of the game's length.", lists[-1].name)
    guesses = each[0] if len(each) == 1 else {*each[0], *each[1]}
    return tuple(kept(lists[0].answers)), tuple(sorted(guesses))
