import os
import signal
import socket
import subprocess
import sys
import threading

import pytest

import tilewright
from tests.games.tiling.puzzles import cover_of, with_set
from tilewright.answers import Budget
from tilewright.bitboard.count.counting import Spread, count_covers
from tilewright.jobs import Cluster, connected, run_jobs


@pytest.fixture(scope="module")
def cluster():
    tilewright.count("pentominoes-3x20")  # so that the workers find the kernels compiled
    with connected("local", 2) as local:
        yield local


@pytest.mark.parametrize("threads", [1, 3])
def test_threads_deliver_each_result_once(threads):
    results = run_jobs(
        lambda task, budget: task * budget.threads, range(20), Budget(threads=threads)
    )
    assert sorted(results) == [(n, n) for n in range(20)]


def test_short_jobs_take_turns():
    in_hand = []

    def company(task, budget):
        in_hand.append(task)
        threading.Event().wait(0.001)
        others = len(in_hand) - 1
        in_hand.remove(task)
        return others

    results = run_jobs(company, range(20), Budget(threads=3), patience=600)
    assert [others for _, others in results] == [0] * 20


@pytest.mark.parametrize("patience", [0, 0.01])
def test_long_jobs_get_every_thread(patience):
    meeting = threading.Barrier(3, timeout=60)
    results = run_jobs(lambda *_: meeting.wait(), range(6), Budget(threads=3), patience=patience)
    assert sorted(place for _, place in results) == [0, 0, 1, 1, 2, 2]


def test_closing_the_results_stops_the_other_jobs():
    def wait_unless_first(task, budget):
        while task and not budget.expired:
            threading.Event().wait(0.001)
        return task

    results = run_jobs(wait_unless_first, range(9), Budget(threads=2))
    assert next(results) == (0, 0)
    results.close()


def test_a_running_scheduler_is_reached_by_its_address(cluster):
    address = cluster.client.scheduler.address
    assert address.startswith("tcp://127.0.0.1:")
    results = dict(run_jobs(lambda task, _: (task, os.getpid()), "abc", Budget(), address))
    assert [results[index][0] for index in range(3)] == ["a", "b", "c"]
    assert os.getpid() not in {process for _, process in results.values()}
    assert tilewright.count("pentominoes-5x12", cluster=address, distinct=True).distinct == 1010


def test_killing_a_worker_midway_loses_and_repeats_nothing(cluster):
    victim = next(iter(cluster.client.run(os.getpid).values()))
    delivered = []

    class Unlucky(Cluster):
        def run(self, job, tasks, budget):
            for result in super().run(job, tasks, budget):
                delivered.append(result)
                if len(delivered) == 3:
                    os.kill(victim, signal.SIGKILL)
                yield result

    spread = Spread(Unlucky(cluster.client, True), lead_in_seconds=0, task_seconds=0.01)
    tally = count_covers(cover_of(with_set("6x10", "pentominoes")), Budget(), spread=spread)
    assert (tally.found, tally.is_complete) == (9356, True)
    assert len(delivered) > 3


def test_a_cluster_without_workers_says_so_once(caplog):
    import distributed

    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, **where) as empty:
        address = empty.scheduler_address
        assert not list(run_jobs(lambda task, _: task, "ab", Budget(1), address))
    (notice,) = (record.message for record in caplog.records if record.name == "tilewright")
    assert "no workers" in notice and f"dask worker {address}" in notice


def test_a_script_needs_no_guard_for_a_local_cluster(tmp_path):
    (script := tmp_path / "unguarded.py").write_text(
        "import tilewright\n"
        "print('once')\n"
        "options = dict(pieces='dominoes', copies='any', cluster='local', threads=1)\n"
        "print([each.count for each in tilewright.count('2x1..4', **options).members])\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=300)
    assert (done.stdout, done.returncode) == ("once\n[1, 2, 3, 5]\n", 0)
    assert not done.stderr


def test_local_workers_that_fail_to_start_are_reported(monkeypatch):
    failing = [sys.executable, "-c", "raise SystemExit('no room')"]
    monkeypatch.setattr("tilewright.jobs.local._worker_command", lambda *_: failing)
    with pytest.raises(tilewright.InputError, match="did not start: no room"):
        tilewright.count("pentominoes-3x20", cluster="local")


def test_an_address_where_no_scheduler_answers_is_refused(monkeypatch):
    monkeypatch.setattr("tilewright.jobs.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(tilewright.InputError, match="no Dask scheduler"):
            tilewright.count("pentominoes-3x20", cluster=address)


def test_short_jobs_run_beside_one_that_is_known_to_be_long():
    last_is_done = threading.Event()

    def job(task, _):
        return last_is_done.wait(60) if task == 0 else task == 5 and last_is_done.set()

    assert dict(run_jobs(job, range(6), Budget(threads=2), patience=600, known_long=1))[0] is True
