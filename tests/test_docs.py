"""The manual's examples run, and its generated parts are current."""

import json
import re
import shlex
from pathlib import Path

import pytest
from guesstree.cli.reference import reference
from guesstree.games import Game
from guesstree.games.formats import read_tree

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def test_the_command_reference_is_current():
    assert (ROOT / "docs/cli.md").read_text("utf-8") == reference()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_examples(page):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    assert names.keys() > {"__builtins__"}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_transcripts(page, cli):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ guesstree (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
            assert cli(*shlex.split(command)).stdout == shown


def test_command_examples(cli, word_file):
    word_file("cat coat act", "my-words.txt")
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line.split(">")[0], comments=True)[1:] for line in lines if line.startswith("guesstree ")]
    assert len(commands) > 10
    for command in commands:
        if command[0] != "serve":
            if "--time-limit" in command:
                del command[command.index("--time-limit") : command.index("--time-limit") + 2]
            briefly = ["--time-limit", "0"] * (command[0] in ("build", "openers"))
            assert cli(*command, *briefly, typed="").stdout


def test_tree_examples_are_one_tree():
    page, game = ROOT / "docs/formats.md", Game.of(["allot", "cadet", "facet", "salet"])
    trees = [read_tree(text, game)[0] for text in blocks(page, "(?:text|json)")]
    assert len(trees) == 3
    assert len({json.dumps(tree.paths()) for tree in trees}) == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
