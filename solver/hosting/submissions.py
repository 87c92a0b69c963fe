"""Who plays: built-in agents, files, and folders of submissions."""

import importlib.util
import logging
import os
import symtable
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ... import InputError, printable, quoted, suggestion, user_path
from ...games import Game
from .courses import COURSES, Course

AGENTS = ("tree", "greedy", "random")
AGENT_FILES = tuple(course.agent_file for course in COURSES.values())

_log = logging.getLogger(__name__)


class Agent(NamedTuple):
    name: str  # a built-in agent's, or a file's as it would be typed
    found_in: Path | None = None  # the folder of submissions

    @property
    def is_built_in(self) -> bool:
        return self.name in AGENTS


def find_agents(game: Game, given: Iterable[str | Path | Agent]) -> list[Agent]:
    """Each agent once, with a folder's submissions in place of the folder."""
    found: dict[str, Agent] = {}
    for each in given:
        if isinstance(each, Agent) or not _is_folder(each):
            agents = [one_agent(each)]
        else:
            agents = _submissions(each, COURSES[game.rules.game])
        for agent in agents:
            found.setdefault(agent.name, agent)
    return list(found.values())


def one_agent(given: str | Path | Agent) -> Agent:
    """From a built-in agent's name, or the name of a file that exists."""
    if isinstance(given, Agent):
        return given
    if _is_built_in(given):
        return Agent(str(given).lower())
    if not (name := str(given)).lower().endswith(".py"):
        known = f"{', '.join(AGENTS)}, a file that ends in .py, or a folder of such files"
        raise InputError(f"The agent {quoted(name)} is not one of {known}.{suggestion(name, AGENTS)}")
    if not user_path(name).is_file():
        raise InputError(f"The agent file {name} does not exist.")
    return Agent(name)


def _is_built_in(given: str | Path) -> bool:
    return isinstance(given, str) and given.lower() in AGENTS


def _is_folder(given: str | Path) -> bool:
    return given != "" and not _is_built_in(given) and user_path(given).is_dir()


def _submissions(given: str | Path, course: Course) -> list[Agent]:
    """What might have been meant as one is named in a note, so that no student goes missing unseen."""
    folder = user_path(given)
    files, others = [], []
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith((".", "__")):  # such as __pycache__, and what macOS adds to an archive
            continue
        if entry.is_dir():
            if name := _agent_file_in(entry, course):
                files.append(Path(given, entry.name, name))
            else:
                others.append(f"{entry.name}{os.sep}")
        elif entry.suffix.lower() == ".py" and _may_define(entry, course.class_name):
            files.append(Path(given, entry.name))
        else:
            others.append(entry.name)
    wanted = f"a .py file with a class {course.class_name}, or a subfolder with {course.agent_file}"
    if not files:
        raise InputError(f"{given} has no submissions. A submission is {wanted}.")
    if others:
        _log.info("%s", printable(f"Left out of {given}: {', '.join(others)}. A submission is {wanted}."))
    return [Agent(str(file), folder.absolute()) for file in files]


def _agent_file_in(folder: Path, course: Course) -> str | None:
    names = course.agent_file, *AGENT_FILES
    return next((name for name in names if os.path.isfile(folder / name)), None)  # noqa: PTH113 (Path.is_file may raise)


def _may_define(file: Path, name: str) -> bool:
    """Without running it. A file that cannot be parsed may, so that it fails in its own row."""
    try:
        with warnings.catch_warnings(action="ignore"):
            names = symtable.symtable(importlib.util.decode_source(file.read_bytes()), "submission", "exec")
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    return any(symbol.get_name() == name and symbol.is_local() for symbol in names.get_symbols())
