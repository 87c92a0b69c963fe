"""What an agent's process prints, odd names of files, and what is left when a command is told to end."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import oracle
import pytest
from guesstree.builder import build
from guesstree.games import Game, load_game
from guesstree.signals import exiting_on_signals
from guesstree.solver import AgentFault, play_games

AGENT = """
import os, signal, subprocess, sys, time

class WordleAgent:
    def __init__(self, **settings):
        pass

    def AgentFunction(self, percepts):
        {move}
        return "CRANE"
"""
HANGS_WITH_A_CHILD = "subprocess.Popen(['sleep', '600']); print('hanging', flush=True); time.sleep(600)"
CERTIFY_THAT_HANGS = """
import sys, time
from guesstree.builder.actions import proving
from guesstree.cli import main

proving.proofs_of = lambda *_: time.sleep(600)
main(sys.argv[1:])
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="It has no such signals.")


def agent(move):
    Path("agent.py").write_text(AGENT.format(move=move), "utf-8")
    return "agent.py"


def play(move, **options):
    (match,) = play_games(Game.of(["crane"]), ["crane"], agent(move), **options)
    return match


def test_a_hung_agents_prints_are_kept(monkeypatch, capfd):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with pytest.raises(AgentFault, match="took over"):
        play("print('so far', end=''); time.sleep(600)", move_limit=0.5)
    assert capfd.readouterr().err == "so far"


def test_an_agent_may_print_what_the_terminals_encoding_lacks(monkeypatch, capfd):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # as a pipe has on Windows
    assert play("print('🟩')").won
    assert r"\U0001f7e9" in capfd.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_a_name_that_is_not_utf8_or_has_control_characters_is_shown_escaped(cli, word_file):
    odd, escaped = os.fsdecode(b"caf\xe9\x1b[2J"), r"caf\udce9\x1b[2J"
    Path(odd).mkdir()
    for name, move in (f"{odd}-1.py", "pass"), (f"{odd}-2.py", "1 / 0"):
        Path(odd, name).write_text(AGENT.format(move=move))
    Path(odd, f"{odd}.txt").touch()
    game = "--words", word_file("crane slate", f"{odd}.txt")
    shown = [cli("build", *game).output]
    for form in ["--verbose"], ["--csv"], ["--json"]:
        shown.append(cli("simulate", *game, "--agent", odd, *form, status=1).output)
    for ending in "html", "pdf":
        shown.append(cli("report", *game, "--agent", odd, "-o", f"{odd}.{ending}", "--plots", odd, status=1).output)
    shown.append(Path(f"{odd}.html").read_text("utf-8"))
    assert all("\x1b" not in text and escaped in text for text in shown)
    assert Path(f"{odd}.pdf").read_bytes().startswith(b"%PDF")


@posix
def test_a_native_exception_ends_an_agent_only_if_nothing_handles_it():
    move = "if not percepts[0]: signal.raise_signal(signal.SIGFPE)"
    usual = signal.signal(signal.SIGFPE, signal.SIG_IGN)  # the agent inherits this, so it is reported and survives
    try:
        assert play(move).won
    finally:
        signal.signal(signal.SIGFPE, usual)
    with pytest.raises(AgentFault, match="ended its own process") as caught:
        play(f"import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n        {move}")
    assert "Fatal Python error" in caught.value.trace and "in AgentFunction" in caught.value.trace


@posix
@pytest.mark.parametrize(
    ("command", "ending"), [("simulate", "SIGTERM"), ("simulate", "SIGHUP"), ("report", "SIGTERM")]
)
def test_a_signal_leaves_no_agent_no_child_and_no_file(spawn, command, ending):
    Path("temporary").mkdir()
    options = "--agent", agent(HANGS_WITH_A_CHILD), "--games", 1
    process = spawn(command, *options, env={"TMPDIR": str(Path("temporary").absolute())})
    assert "hanging\n" in process.stderr
    process.send_signal(getattr(signal, ending))
    process.communicate(timeout=30)  # the agent and its child hold standard error open for as long as they live
    assert process.returncode == 128 + getattr(signal, ending)
    assert sorted(path.name for path in Path().rglob("*")) == ["agent.py", "temporary"]


@posix
def test_sigterm_to_certify_leaves_the_earlier_file_and_no_other(spawn, word_file):
    build(load_game(words := word_file("crane slate")))
    Path("out").mkdir()
    Path("out/proof").write_text("earlier")
    process = spawn("-c", CERTIFY_THAT_HANGS, "certify", "--words", words, "-o", "out/proof", command=sys.executable)
    oracle.wait_for(lambda: any(Path("out").glob(".proof.*")))
    process.terminate()
    assert process.wait(30) == 128 + signal.SIGTERM
    assert [path.read_text() for path in Path("out").iterdir()] == ["earlier"]


@posix
def test_a_programs_own_handling_of_signals_is_kept():
    usual = signal.getsignal(signal.SIGTERM), signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with exiting_on_signals():
            os.kill(os.getpid(), signal.SIGHUP)
        assert (signal.getsignal(signal.SIGTERM), signal.getsignal(signal.SIGHUP)) == (usual[0], signal.SIG_IGN)
    finally:
        signal.signal(signal.SIGHUP, usual[1])


def test_an_agent_can_be_hosted_from_another_thread():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(play, "pass").result().won
