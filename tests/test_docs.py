"""The manual's examples run, and its generated parts are current."""

import json
import re
import shlex
import socket
from functools import partial
from pathlib import Path

import pytest
from guesstree.cli.reference import reference
from guesstree.games import Game, load_game
from guesstree.games.formats import read_tree
from manual import PAGES, ROOT, blocks
from serving import served


def test_the_command_reference_is_current():
    assert (ROOT / "docs/cli.md").read_text("utf-8") == reference()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_examples(page, cli, files_of_the_manual):
    for line in re.findall(r"^guesstree (build .*--name .*)", page.read_text("utf-8"), re.MULTILINE):
        cli(*line.split())
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    assert names.keys() > {"__builtins__"}


@pytest.fixture
def files_of_the_manual(word_file):
    for folder in "dictionaries", "dat", "submissions":
        Path(folder).mkdir()
    word_file(load_game("english", length=4).answers[::20] + load_game().answers[::20], "dictionaries/english.txt")
    for name in "my-words.txt", "dat/dictionary14.txt", "past.txt":
        word_file("cigar rebut sissy humph", name)
    for name in "my_agent.py", "submissions/bo.py":
        Path(name).write_text(blocks(ROOT / "docs/course.md", "python")[0])
    shown = re.findall(r"`(\S+)`:\n\n```\w+\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"), re.DOTALL)
    for name, text in shown:
        Path(name).write_text(text, "utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "(?:sh|console)")], ids=lambda page: page.name)
def test_commands_run_in_order_and_print_what_is_shown(page, cli, files_of_the_manual, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    monkeypatch.setattr("socket.create_server", partial(on_any_port, socket.create_server))
    for block in blocks(page, "(?:sh|console)"):
        examples = re.findall(r"^(\$ )?guesstree (.*)\n((?:(?!\$|guesstree ).*\n)*)", block, re.MULTILINE)
        assert examples
        for is_transcript, line, shown in examples:
            command = shlex.split(line.split(">")[0], comments=True)
            if command[0] == "build" and not re.search(r"--opener \w+$", line):  # a certificate needs that proof
                command = [*shlex.split(re.sub(r"--time-limit \S+", "", shlex.join(command))), "--time-limit", "0"]
            printed = cli(*command, typed="")
            assert printed.stdout == shown if is_transcript else printed.output


def on_any_port(create_server, address, **options):
    return create_server((address[0], 0), **options)


def test_http_examples(spawn):
    routes = re.findall(r"^\| `(\w+\?.*?)` \|", (ROOT / "docs/service.md").read_text("utf-8"), re.MULTILINE)
    with served(spawn) as api:
        assert all(api.get(f"/api/strategies/wordle/{route}").raise_for_status().json() for route in routes)
        described = {path.partition("{key}/")[2] for path in api.get("/openapi.json").json()["paths"]}
        assert {route.partition("?")[0] for route in routes} == described - {"", "past"}  # which has a curl example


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
