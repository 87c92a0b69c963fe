import json
import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from guesstree.cli import main

COMMAND = str(Path(sys.executable).parent / "guesstree")


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """No test sees the user's own database or history."""
    path = tmp_path / "strategies.sqlite"
    monkeypatch.setenv("GUESSTREE_DB", str(path))
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: tmp_path / "data" / name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    logging.getLogger("guesstree").setLevel(logging.INFO)
    return path


@pytest.fixture
def word_file(tmp_path):
    def write(words, name="words.txt"):
        path = tmp_path / name
        path.write_text("\n".join(words.split() if isinstance(words, str) else words) + "\n", "utf-8")
        return str(path)

    return write


class Cli:
    """Runs the command in this process."""

    def __call__(self, *args, status=0, typed=None):
        result = CliRunner().invoke(main, list(map(str, args)), input=typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def lines(self, *args):
        return [json.loads(line) for line in self(*args, "--json").stdout.splitlines()]

    def json(self, *args):
        (line,) = self.lines(*args)
        return line

    def error(self, *args):
        result = self(*args, status=2)
        assert not result.stdout
        return result.stderr


@pytest.fixture
def cli():
    return Cli()


@pytest.fixture(scope="session")
def spawn():
    """Starts real processes; any still running at the end are killed."""
    started = []

    def start(*args, command=COMMAND, env=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        started.append(subprocess.Popen([command, *map(str, args)], env=os.environ | dict(env), **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
