"""Nothing stored is lost, whatever happens to real processes and files."""

import json
import os
import random
import re
import resource
import shutil
import signal
import socket
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import guesstree
import httpx
import oracle
import pytest
from click.testing import CliRunner
from guesstree import InputError
from guesstree.builder import build, remove, verify
from guesstree.cli import main
from guesstree.db import SHIPPED, Reader, key_of, list_strategies
from guesstree.db.files import uri_of
from guesstree.games import Game, load_game
from guesstree.solver import WordleAgent, advise

SMALL = Game.of(["crane", "slate", "trace", "react"])
LONG_BUILD = "build", "--words", "spanish", "--length", 4, "--time-limit", "inf", "--json"
LONG_GAME = load_game("spanish", length=4)
# Root may write anywhere, unless it gives that right up.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else ["env"]


def saved_progress(db, game):
    with Reader.open(db) as reader:
        return reader.progress(key_of(game))


def failure(process, status):
    output, message = process.communicate(timeout=90)
    assert (process.returncode, output) == (status, ""), message
    assert "Traceback" not in message
    return message


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_stores_the_best_tree(spawn, db, ending):
    process = spawn(*LONG_BUILD)
    oracle.wait_for(lambda: saved_progress(db, LONG_GAME))
    process.send_signal(ending)
    output, notes = process.communicate(timeout=30)
    assert process.returncode == 130
    assert "best " in notes and "bound " in notes and "Traceback" not in notes
    assert all(re.fullmatch(r"\d+ s: best .*|[A-Z].*\.", line) for line in notes.splitlines())  # no pieces of a bar
    assert json.loads(output) == verify(LONG_GAME).summary()
    assert json.loads(output)["lower_bound"] < json.loads(output)["score"]


def test_a_killed_build_is_resumed(spawn, db, monkeypatch):
    process = spawn(*LONG_BUILD)
    oracle.wait_for(lambda: saved_progress(db, LONG_GAME))
    process.kill()
    process.wait()
    unaided = build(LONG_GAME, "fresh.sqlite", time_limit=0)
    monkeypatch.setattr(
        "guesstree.builder.scheduling.tasks.run_attempts", None
    )  # so the tree can only be the saved one
    assert build(LONG_GAME, time_limit=0).rank <= unaided.rank


def test_a_proof_in_instalments(db):
    game = Game.of(load_game().answers[::2], load_game().guesses[::5])
    results = [build(game, time_limit=0.1)]
    while not results[-1].optimal and len(results) < 200:
        results.append(build(game, time_limit=0.3))
    assert len(results) > 1
    assert [each.score for each in results] == sorted((each.score for each in results), reverse=True)
    assert [each.lower_bound for each in results] == sorted(each.lower_bound for each in results)
    assert results[-1].optimal and results[-1].score == build(game, "whole.sqlite").score
    assert not saved_progress(db, game)


WRITER = """
import itertools, sys
from guesstree.builder import import_tree, remove
from guesstree.games import load_game
game = load_game(mode=sys.argv[1])
for round in itertools.count():
    import_tree(game, "tree.csv")
    print(round, flush=True)
    remove(game)
"""


def test_a_kill_in_the_middle_of_a_write_loses_nothing(spawn, cli, db):
    kept = build(SMALL)
    Path("tree.csv").write_text(cli("export", "--mode", "hard").stdout)
    for _ in range(3):
        writer = spawn("-c", WRITER, "easy", command=sys.executable)
        writer.stdout.readline()
        oracle.wait_for(Path(f"{db}-journal").exists)
        writer.kill()
        writer.wait()
        assert verify(SMALL) == kept
        assert verify(load_game()).score in (7920, 8122)


def test_two_writers_while_others_read(spawn, cli, db):
    kept = build(SMALL)
    Path("tree.csv").write_text(cli("export", "--mode", "hard").stdout)
    writers = [spawn("-c", WRITER, mode, command=sys.executable) for mode in ("easy", "hard")]
    builds = [spawn("build", "--opener", "crane", "--json") for _ in range(2)]
    server = spawn("serve", "--port", 0)
    lookup = re.search(r"http://\S+/", server.stderr.readline())[0] + f"api/strategies/{kept.key}/next"
    while any(each.poll() is None for each in builds):
        assert advise(SMALL).source == httpx.get(lookup, timeout=60, trust_env=False).json()["source"] == "stored"
        assert WordleAgent(SMALL.guesses, "", 5, 6, "easy").AgentFunction((0, [], [])) == kept.opener
        assert verify(load_game(mode="hard")).score == 8122
    assert [each.poll() for each in writers] == [None, None]
    for process in server, *writers:
        process.kill()
    assert [json.loads(each.communicate()[0])["score"] for each in builds] == [7930, 7930]
    assert verify(SMALL) == kept


def test_a_full_disk(spawn, db):
    kept, size = build(SMALL), db.stat().st_size

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    assert "disk is full" in failure(spawn("build", "--opener", "salet", preexec_fn=limit), 1)
    assert list_strategies() == [kept] == [verify(SMALL)]


def test_a_read_only_database(spawn, word_file, tmp_path):
    db = tmp_path / "locked" / "db.sqlite"
    build(SMALL, db)
    db.chmod(0o444)
    db.parent.chmod(0o555)

    def run(*args):
        return spawn(*UNPRIVILEGED[1:], Path(sys.executable).parent / "guesstree", *args, command=UNPRIVILEGED[0])

    words = "--words", word_file(SMALL.answers)
    assert "stored tree" in run("next", *words, "--db", db).communicate()[0]
    assert "proved optimal" in run("build", *words, "--db", db).communicate()[0]
    assert "read-only" in failure(run("build", "--db", db), 1)
    assert "cannot be opened" in failure(run("build", "--db", db.parent / "new.sqlite"), 1)


def test_a_read_only_installation_and_cache(spawn, tmp_path):
    site = tmp_path / "site"
    skipped = shutil.ignore_patterns(".*", "__pycache__", "tests", "docs", "build", "dist")
    shutil.copytree(Path(guesstree.__file__).parent, site / "guesstree", ignore=skipped)
    for path in [site, *site.rglob("*")]:
        path.chmod(0o555)
    script = f"""
import guesstree.cli
assert guesstree.cli.__file__.startswith({str(site)!r})
guesstree.cli.main(["next"], standalone_mode=False)
{SMALL_KERNEL}
"""
    env = {"PYTHONPATH": str(site), "NUMBA_CACHE_DIR": str(site / "cache")}
    process = spawn(*UNPRIVILEGED[1:], sys.executable, "-c", script, command=UNPRIVILEGED[0], env=env)
    output, notes = process.communicate()
    assert "salet" in output and output.endswith("7 0\n"), notes
    assert "Compiling" in notes


SMALL_KERNEL = """
import numpy as np
from guesstree.builder.kernels.legality import mark_holders
mark_holders(np.ones((3, 1), np.int32), holders := np.zeros((2, 1), np.int64))
print(holders[1, 0], sum(mark_holders.stats.cache_hits.values()))
"""


def test_a_damaged_or_unwritable_kernel_cache_heals(spawn, tmp_path):
    def run(**options):
        process = spawn("-c", SMALL_KERNEL, command=sys.executable, env={"NUMBA_CACHE_DIR": "cache"}, **options)
        return "".join(process.communicate()).strip()

    assert run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))) == "7 0"
    assert run() == "7 0"
    (file,) = Path("cache").glob("*/*")
    content = file.read_bytes()
    start = content.index(b"\x7fELF") + 64
    for damaged in content[:start] + bytes(200) + content[start + 200 :], content[:99]:
        file.write_bytes(damaged)
        assert run() == "7 0"
    assert run() == "7 1"


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\my db.sqlite"), "file:////server/share/my%20db.sqlite"),
        (PureWindowsPath(r"C:\Users\a#b.sqlite"), "file:///C:/Users/a%23b.sqlite"),
        (PurePosixPath("/data/50%?.sqlite"), "file:///data/50%25%3F.sqlite"),
    ],
)
def test_a_database_uri_names_no_host(path, uri):
    assert uri_of(path) == uri


def test_no_statement_needs_a_recent_sqlite(monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(name, **keywords):  # Python 3.15 takes nothing else by position
        (connection := connect(name, **keywords)).set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    shutil.copy(Path(__file__).parent / "format-1.sqlite", "old.sqlite")
    build(SMALL, "old.sqlite")
    remove(SMALL, "old.sqlite")
    assert len(statements) > 50
    assert not [each for each in statements if re.search("RETURNING|ON CONFLICT|DROP COLUMN", each)]


def foreign(db):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("CREATE TABLE strategies (secret)")


def newer(db):
    build(SMALL)
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("prepare", "cause"),
    [
        (lambda db: db.write_text("crane\nslate\n" * 50), "not a database"),
        (lambda db: db.write_text("a"), "not a database"),
        (lambda db: db.write_bytes(SHIPPED.read_bytes()[:20_000]), "damaged"),
        (foreign, "another program's"),
        (newer, "newer format"),
    ],
    ids=["text", "one byte", "cut short", "foreign", "newer"],
)
def test_a_file_that_is_not_ours_is_refused_and_untouched(spawn, cli, db, prepare, cause):
    Path("tree.csv").write_text(cli("export").stdout)
    prepare(db)
    before = db.read_bytes()
    assert cause in failure(spawn("build"), 2)
    for command in "next", "list", "show", "remove", "import tree.csv", "simulate", "serve":
        assert cause in cli.error(*command.split())
    assert db.read_bytes() == before


@pytest.mark.parametrize("migrated", [False, True])
def test_random_damage_never_gives_a_traceback(db, migrated):
    shutil.copy(Path(__file__).parent / "format-1.sqlite", db)
    if migrated:
        build(SMALL)
    original, dice, statuses = db.read_bytes(), random.Random(0), set()
    Path("words").write_text("bills dills fills gills hills kills mills pills")
    used = [place for place, byte in enumerate(original) if byte]
    for _ in range(40):
        damaged = bytearray(original)
        for place in dice.sample(used, 6):
            damaged[place] = dice.randrange(256)
        db.write_bytes(damaged)
        for command in "list", "next", "verify", "export", "show", "simulate", "remove":
            game = ["--words", "words", "--mode", "hard"] * (command != "list")
            statuses.add(CliRunner().invoke(main, [command, *game], catch_exceptions=False).exit_code)
    assert {0, 2} <= statuses


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def test_a_cluster_that_loses_a_worker_proves_the_same_score(spawn, db):
    from distributed import Client

    def dask(*args):
        return spawn(*args, "--host", "127.0.0.1", "--no-dashboard", command=Path(sys.executable).parent / "dask")

    build(SMALL, "warm.sqlite")  # so that the workers find compiled kernels
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    scheduler = dask("scheduler", "--port", port, "--dashboard-address", "127.0.0.1:0")
    workers = [dask("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(2)]
    try:
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            process = spawn("build", "--mode", "hard", "--scheduler", address, "--time-limit", "inf", "--json")
            oracle.wait_for(lambda: saved_progress(db, load_game(mode="hard")) and all(client.processing().values()))
        workers[0].kill()
        output, notes = process.communicate(timeout=180)
    finally:
        for each in scheduler, *workers:
            each.kill()
    assert (json.loads(output)["score"], json.loads(output)["optimal"]) == (8122, True), notes


def test_ctrl_c_stops_the_tasks_on_a_cluster(spawn, db):
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    )
    script = (
        "import sys; from guesstree.cli import main; from guesstree.builder.scheduling.tuning import Tuning, tuned\n"
        "with tuned(Tuning(first_work=10**13)): main(sys.argv[1:])"  # so that one task would take hours
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        (worker,) = cluster.workers.values()
        build(LONG_GAME, time_limit=0)
        options = *LONG_BUILD, "--scheduler", cluster.scheduler_address
        process = spawn("-c", script, *options, command=sys.executable)
        oracle.wait_for(
            lambda: any(task.start_time and time.time() > task.start_time + 1 for task in worker.state.executing)
        )
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert client.submit(abs, -7).result(timeout=20) == 7


def test_a_scheduler_with_no_workers_does_not_outlast_the_time_limit():
    from distributed import LocalCluster

    empty = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with empty, pytest.raises(InputError, match="has no workers"):
        build(SMALL, time_limit=0.2, scheduler=empty.scheduler_address)


def test_an_unreachable_scheduler(spawn):
    assert "No Dask scheduler answers" in failure(spawn("build", "--scheduler", f"127.0.0.1:{free_port()}"), 2)


@pytest.mark.parametrize(
    ("command", "unit", "copies", "cause"),
    [
        ("build --words", "ab\n", 1_900_000, "limit of 1,000,000 words"),
        ("build --words", "ab ", 10_000_000, "limit of 1,000,000 words"),
        ("build --words", "abcd", 10_000_000, "limit of 32 MB"),
        ("import", "ab\n", 10_000_000, "limit of 1,000,000 words"),
        ("import", "salet,", 5_000_000, "limit of 500 guesses"),
        ("import", "[[],", 7_000_000, "JSON"),
    ],
)
def test_oversized_files_are_refused_under_a_memory_cap(spawn, command, unit, copies, cause):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))

    Path("big").write_text(unit * copies)
    assert cause in failure(spawn(*command.split(), "big", preexec_fn=cap), 2)
