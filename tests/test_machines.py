"""Other people's machines: CPU quotas, limits on threads, and the kernel cache."""

import ast
import os
import threading
from pathlib import Path

import pytest
from guesstree.builder.workers.cores import cores
from guesstree.jit import compiler


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/pod/app", {"pod/cpu.max": "300000 100000", "pod/app/cpu.max": "max 100000"}, 3),
        ("4:cpu,cpuacct:/docker/1", {"cpu,cpuacct/cpu.cfs_quota_us": "50", "cpu,cpuacct/cpu.cfs_period_us": "100"}, 1),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, 64),
        ("", {}, 64),
    ],
)
def test_a_containers_quota_limits_the_cores(tmp_path, monkeypatch, groups, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    for name, text in {"proc/self/cgroup": groups, **{f"sys/fs/cgroup/{each}": files[each] for each in files}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cores(tmp_path) == expected


@pytest.mark.parametrize("granted", [0, 1, 2])
def test_a_thread_that_cannot_start_gives_a_message(cli, monkeypatch, granted):
    start, started = threading.Thread.start, []

    def start_a_few(thread):
        if len(started) >= granted:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_a_few)
    assert "refused" in cli("build", "--opener", "qajaq", "--jobs", 16, status=1).stderr


def test_the_kernel_cache_is_named_after_every_file_that_kernels_import():
    package = Path(compiler.__file__).parent.parent
    sources = {path.resolve() for path in compiler.SOURCES}
    assert {package / "ledger/cost.py", package / "ledger/plans.py"} <= sources
    for path in (package / "builder/kernels").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level and node.module:
                module = path.parents[node.level - 1] / node.module.replace(".", "/")
                files = [module / each.name for each in node.names] if module.is_dir() else [module]
                assert {each.with_suffix(".py") for each in files} <= sources
