"""Tree files."""

import json
import random
from pathlib import Path

import pytest
from guesstree import InputError
from guesstree.builder import build, export_tree, import_tree
from guesstree.games import Game, Rules, load_game
from guesstree.games.formats import FORMATS, read_tree
from guesstree.games.typed import parse_played, parse_turns

GAME = Game.of(["cadet", "facet", "allot", "salet"])
PATHS = "salet,allot\nsalet,cadet\nsalet,cadet,facet\nsalet\n"
SELBY = """\
salet BGBGG1 cadet GGGGG2
                   YGBGG2 facet GGGGG3
      BYGBG1 allot GGGGG2
      GGGGG1
"""
JSON = {
    "guess": "salet",
    "map": {
        "01202": "allot",
        "02022": {"guess": "cadet", "map": {"12022": "facet", "22222": "cadet"}},
        "22222": "salet",
    },
}


def imported(text, game=GAME, **options):
    Path("tree").write_bytes(text.encode(options.get("encoding", "utf-8")))
    return import_tree(game, "tree", **options)


@pytest.mark.parametrize(
    "text",
    [
        PATHS,
        "\ufeff" + PATHS.upper().replace("\n", "\r\n"),
        '# mine\n"salet";"allot";\nsalet;cadet;\n\nsalet;cadet;facet\nsalet;;',
        PATHS.replace(",", "\t"),
        PATHS.replace(",", ", "),
        "```\n" + PATHS.replace("\n", "  # a game\n") + "```",
        "SALET 22222\nSALET 01202 ALLOT 22222\nSALET 02022 CADET 22222\nSALET 02022 CADET 12022 FACET 22222",
        "salet\nsalet,bygbg,allot\nsalet,⬛🟩⬛🟩🟩,cadet\nsalet,bgbgg,cadet,ygbgg,facet",
        f"import a from './a'\nconst first = ['salet']\nconst tree = {json.dumps(JSON)}\nshow(tree)",
        SELBY,
        "\r".join(" ".join(line.split()) for line in SELBY.splitlines()),
        json.dumps(JSON | {"comment": 1}, indent=1),
        f"export default {json.dumps(JSON)}",
        f"// made by a solver\nconst tree = {JSON!r};\n".replace("'guess'", "guess").replace("}}", "},}"),
    ],
)
def test_every_format_reads_and_writes_the_same_tree(text):
    strategy = imported(text)
    assert (strategy.score, strategy.optimal, strategy.lower_bound) == (8, False, 7)
    assert export_tree(GAME) == PATHS.rstrip()  # Doddle reads a last newline as a game with no guesses
    assert export_tree(GAME, form="selby") == SELBY
    assert json.loads(export_tree(GAME, form="json")) == JSON


def test_a_windows_unicode_file_needs_its_encoding():
    assert imported(PATHS, encoding="utf-16").score == 8
    with pytest.raises(InputError, match="--encoding"):
        import_tree(GAME, "tree")


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "game",
    [
        load_game(mode="hard"),
        load_game("spanish", length=3, max_guesses=3),
        load_game(game="distle", length=range(1, 4)),
    ],
    ids=["hard", "accents and losses", "distle"],
)
def test_round_trip(game, form):
    if game.name != "wordle":
        build(game, time_limit=0)
    imported(export_tree(game, form=form), game, db="other.sqlite")
    assert export_tree(game, "other.sqlite") == export_tree(game)


def test_an_easy_tree_is_refused_in_hard_mode():
    with pytest.raises(InputError, match=r"line \d+: .* breaks hard mode"):
        imported(export_tree(load_game()), load_game(mode="hard"))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no games"),
        (PATHS.replace("salet\n", ""), "never finds salet"),
        (PATHS + "salet,allot\n", "line 5: 'allot' is found a second time"),
        (PATHS.replace("salet,allot", "salet,crane,allot"), "line 1: 'crane' is not an allowed guess"),
        (PATHS.replace("cadet,facet", "facet"), "line 3: 'facet' is played after salet bgbgg"),
        (PATHS.replace("salet,cadet\n", "cadet\n") + "12345", "line 2: 'cadet' is played as the opener"),
        (PATHS.replace("salet,allot", "salet,allot,allot"), "line 1: the game goes on"),
        ("\n\nsalet,zebra\n", "line 3: 'zebra' is not one of the answers"),
        ("salet," * 600, "line 1: .* limit of 500"),
        (SELBY.replace("BYGBG1", "BYGBB1"), "line 3: salet against allot earns bygbg"),
        (SELBY.replace("YGBGG2", "YGBGG7"), "line 2: 'YGBGG7' does not follow"),
        (SELBY.replace(" GGGGG3", ""), "line 2: 'facet' needs feedback"),
        ('{"guess": "salet",\n"map": }', "line 2: it is not valid JSON"),
        (json.dumps(JSON).replace("01202", "01200"), "after 'salet 01200'"),
        ('{"guess": "salet", "map": {"01202": 7}}', "a node must be"),
        ("salet 01200 allot 22222", "line 1: salet against allot earns bygbg"),
        ("salet -> (bygbg: allot)", "line 1: .* known formats are paths .* selby .* json"),
        ('{"salet": {"01202": "allot"}}', "known formats"),
        (f"a = {JSON}\nb = {JSON}", "several trees"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_the_first_fault_is_named_and_nothing_is_stored(text, fault, db):
    with pytest.raises(InputError, match=fault):
        imported(text)
    assert not db.exists()


def test_an_import_never_replaces_a_better_tree():
    game = Game.of(["drill", "frill", "grill", "krill", "prill"], ["fudgy"])
    chain = "".join(",".join(game.answers[: n + 1]) + "\n" for n in range(5))
    assert imported(chain, game).score == 15
    best = build(game)
    assert best.score == 11
    assert imported(chain, game) == best


@pytest.mark.parametrize("text", [PATHS, SELBY, json.dumps(JSON)], ids=FORMATS)
def test_damaged_trees_are_refused_or_still_right(text):
    dice, refused = random.Random(0), 0
    for _ in range(2000):
        start = dice.randrange(len(text))
        patch = dice.choice(
            ["", "\n", " ", ",", "1", "G", '"', "{", "salet", "=2", text[dice.randrange(len(text)) :][:12]]
        )
        try:
            _, figures = read_tree(text[:start] + patch + text[start + dice.randint(0, 8) :], GAME)
        except InputError:
            refused += 1
        else:
            assert figures.answers == 4 and figures.score >= 8
    assert refused > 1000


@pytest.mark.parametrize("game", [GAME, Game.of(["cat"], rules=Rules("distle"))], ids=["wordle", "distle"])
def test_random_typing_gives_turns_or_a_clear_error(game):
    items = [
        "salet",
        "cat",
        "a",
        "bybbg",
        "g",
        "R,",
        "[R",
        "T]",
        "[]",
        "",
        " ",
        "-",
        "—y…",
        "🟩",
        "\0",
        "ß",
        "win",
        "1",
    ]
    dice, parsed = random.Random(0), 0
    for _ in range(5000):
        try:
            turns = parse_turns(game, dice.choices(items, k=dice.randint(1, 4)))
        except InputError:
            continue
        parsed += 1
        assert all(set(turn.feedback) <= set("byg" if game.length else "RTID") for turn in turns)
    assert parsed


GRID = "⬛🟩⬛🟩🟩\n🟨🟩⬛🟩🟩\n🟩🟩🟩🟩🟩"
SLACK = {"⬛": ":white_large_square:", "🟨": ":large_yellow_square:", "🟩": ":large_green_square:"}
DISCORD = {"⬛": ":black_large_square:", "🟨": ":blue_square:", "🟩": ":orange_square:"}


@pytest.mark.parametrize(
    "shared",
    [
        GRID,
        f"my game 3/6\n\n{GRID}",
        f"hello wordl 3/6*\n{GRID}",
        f"Le Mot (@WordleFR) #12 3/6\n{GRID}\nhttps://example.org/a #wordle",
        f"Wordle 1 234 🎉 3/6\n{GRID}\nexample.org streak: 4",
        f"Wordle 467 3/6\n{GRID}".translate(str.maketrans(SLACK)),
        GRID.translate(str.maketrans(DISCORD)),
    ],
)
def test_share_grids_from_clones_and_chats(shared):
    words = ["salet", "cadet", "facet"]
    for typed in [*words, shared], [shared, *words], [*words, *shared.split()], [*shared.split(), *words]:
        assert parse_played(GAME, typed) == words
    with pytest.raises(InputError, match="Row 2 of the grid"):
        parse_played(GAME, ["salet", "allot", "facet", shared])


def test_feedback_from_a_chat():
    row = [SLACK[square] for square in "⬛🟩⬛🟩🟩"]
    assert parse_turns(GAME, ["salet", "".join(row)]) == parse_turns(GAME, ["salet", *row]) == [("salet", "bgbgg")]
