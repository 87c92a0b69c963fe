"""The processes behind the service's live searches."""

import asyncio
import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import psutil
import pytest
from guesstree.service import app, searches
from serving import served

NEXT = "/api/strategies/wordle/next"


def workers_of(api):
    return [each for each in psutil.Process(api.server.pid).children() if "spawn_main" in " ".join(each.cmdline())]


def test_a_dead_worker_is_replaced_and_sigterm_does_not_wait_for_the_queue(spawn):
    with served(spawn, "--jobs", 1) as api, ThreadPoolExecutor(8) as clients:
        assert api.get(f"{NEXT}?guess=crane&feedback=ggbbb").json()["source"] == "live"
        (idle,) = workers_of(api)
        idle.kill()
        assert api.get(f"{NEXT}?guess=crane&feedback=gbgbb").json()["source"] == "live"

        slow = ["qajaq", "jujus", "xviii", "immix", "fuzzy", "mamma", "zoppo", "gyppy"]
        replies = [clients.submit(api.get, f"{NEXT}?guess={word}&feedback=bbbbb") for word in slow]
        wait(replies, return_when=FIRST_COMPLETED)
        (busy,) = workers_of(api)  # only one, as --jobs says
        api.server.terminate()
        refused = [reply.result() for reply in replies if reply.result().status_code != 200]
        assert len(refused) >= len(slow) // 2
        assert {(reply.status_code, reply.json()["detail"]) for reply in refused} == {(503, "The service is stopping.")}
        api.server.wait(30)
        assert not busy.is_running()


@pytest.fixture
def pool_sizes(monkeypatch):
    """Searches run in threads, and on a game that is only a name."""
    sizes = []

    class Threads(ThreadPoolExecutor):
        kill = ThreadPoolExecutor.shutdown

        def __init__(self, size):
            sizes.append(size)
            super().__init__(size)

    monkeypatch.setattr(searches, "Pool", Threads)
    monkeypatch.setattr(searches, "game_of", str)
    return sizes


def jobs_of_a_lone_search(live):
    async def ask():
        jobs = await live.run(lambda _game, jobs: jobs, "game")
        live.close()
        return jobs

    return asyncio.run(ask())


def test_searches_share_the_cores_and_a_position_is_searched_once(pool_sizes):
    searched = []
    together = threading.Barrier(4)

    def search(_game, position, jobs):
        searched.append((position, jobs))
        return position if position == "alone" else together.wait(20)

    async def ask():
        live = searches.LiveSearches(queue=4, cores=4)
        assert await live.run(search, "game", "alone") == await live.run(search, "game", "alone") == "alone"
        await asyncio.gather(*(live.run(search, "game", position) for position in "abcdabcd"))
        live.close()

    asyncio.run(ask())
    assert sorted(searched) == [("a", 1), ("alone", 4), ("b", 1), ("c", 1), ("d", 1)]


@pytest.mark.parametrize(("jobs", "expected"), [(None, 5), (3, 3)])
def test_jobs_are_the_cores_that_may_be_used_unless_given(pool_sizes, monkeypatch, jobs, expected):
    monkeypatch.setattr(app, "cores", lambda: 5)
    assert jobs_of_a_lone_search(app.create_app(jobs=jobs).state.searches) == expected
    assert pool_sizes == [expected]


@pytest.mark.parametrize(("platform", "processes"), [("win32", 61), ("linux", 128)])
def test_windows_is_asked_for_no_more_processes_than_it_allows(pool_sizes, monkeypatch, platform, processes):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        live = searches.LiveSearches(queue=4, cores=128)
    assert jobs_of_a_lone_search(live) == 128
    assert pool_sizes == [processes]
