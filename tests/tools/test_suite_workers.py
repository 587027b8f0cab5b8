"""Workers that die, here and on a cluster."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from solver.base.workers import WorkerDied
from solver.tools.suite import executors, runner
from solver.tools.suite.batches import with_files
from solver.tools.suite.discovery import find_jobs
from solver.tools.suite.executors import Workers
from solver.tools.suite.jobs import Settings
from solver.tools.suite.runner import Runner

pytestmark = pytest.mark.slow

TWO_TESTS = "queries:\n  a: {value: 1}\n  b: {value: 2}\nexpect: {a: 1, b: 2}\n"
ENDLESS = (
    "state: {n: 0}\nmoves:\n  up:\n    then: {n: n + 1}\nqueries:\n  q: {find: reachable}\nexpect:\n  q: {count: 1}\n"
)


@pytest.fixture
def suite(write, tmp_path):
    """Sixty files, and the ids of their tests."""
    paths = [write(TWO_TESTS, f"suite/{number:02}.yaml") for number in range(60)]
    return tmp_path / "suite", [f"{path}::{name}" for path in paths for name in "ab"]


def run_killing(folder, workers, kill):
    """The results of a run in which `kill` is called once, with work both done and under way."""
    results = []
    for ended in Runner(find_jobs([str(folder)]), Settings(), workers):
        results += ended
        if len(results) == 20:
            kill()
    return results


def test_a_killed_process_loses_nothing(suite):
    folder, ids = suite
    with executors.processes(1) as workers:
        first = workers.executor.submit(os.getpid).result()
        results = run_killing(folder, workers, lambda: os.kill(first, signal.SIGKILL))
        assert workers.executor.submit(os.getpid).result() != first
    assert sorted(result.id for result in results) == ids
    assert {result.outcome for result in results} == {"passed"}


def test_a_test_that_always_kills_its_worker_is_the_only_one_lost(suite):
    class Fragile(ThreadPoolExecutor):
        def submit(self, task):
            def run():
                if any(job.path.stem == "30" and job.only in (None, "a") for job in task.__self__.jobs):
                    raise WorkerDied("signal 9")
                return task()

            return super().submit(run)

    folder, ids = suite
    with Fragile(1) as executor:
        running = Runner(find_jobs([str(folder)]), Settings(), Workers(executor, lambda: 1, share_disk=True))
        results = [result for ended in running for result in ended]
    assert (sorted(result.id for result in results), running.left) == (ids, 0)
    assert [(each.id, each.outcome) for each in results if each.outcome != "passed"] == [(ids[60], "crashed")]


def test_a_run_with_no_worker_ends(suite, monkeypatch):
    monkeypatch.setattr(runner, "SECONDS_WITHOUT_WORKERS", 0)
    monkeypatch.setattr(runner, "_SECONDS_BETWEEN_COUNTS", 0.01)
    ended = Runner(find_jobs([str(suite[0])]), Settings(), Workers(ThreadPoolExecutor(), lambda: 0, share_disk=False))
    assert [result.outcome for (result,) in ended] == ["crashed"] * 60


def test_an_interrupt_reports_what_is_known_and_ends_the_workers(write, tmp_path):
    write(TWO_TESTS.replace("1, b: 2}", "1, b: 3}"), "1.yaml")
    write(ENDLESS, "2.yaml")
    command = [Path(sys.executable).with_name("puzzle"), "test", tmp_path, "--time-limit", "60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().startswith("FAILED")
        children = [each for each in psutil.Process(process.pid).children() if "spawn_main" in str(each.cmdline())]
        process.send_signal(signal.SIGINT)
        assert "1 passed, 1 failed" in process.stdout.read()
        assert (process.wait(), process.stderr.read()) == (130, "interrupted\n")
    assert [child.is_running() for child in children] == [False]


def test_a_batch_needs_none_of_the_senders_files(write, tmp_path):
    write("CAT\nDOG\n", "home/lists/pets.txt")
    write("queries:\n  n:\n    value: len(lexicon('../lists/pets.txt'))\n", "home/rules/base.yaml")
    write("rules: ../rules/base.yaml\nexpect: {n: 2}\n", "home/suite/pets.yaml")
    write("rules: missing.yaml\nexpect: {n: 2}\n", "home/suite/unsound.yaml")
    write("judge:\n  read: {a: int}\n  print: -a\n", "home/suite/negate.yaml")
    write("4\n", "home/suite/negate/1.in")
    write("-4\n", "home/suite/negate/1.out")
    sent = pickle.dumps(with_files(find_jobs([str(tmp_path / "home/suite")]), Settings()))
    shutil.rmtree(tmp_path / "home")
    results = [(result.name, result.outcome) for ended in pickle.loads(sent).run() for result in ended]
    assert results == [("negate", "passed"), ("n", "passed"), ("", "bad input")]


def test_a_batch_brings_the_senders_built_in_rules(write):
    path = write("rules: hex-route\ngiven: {map: SG}\nexpect: {route: {cost: 7}}\n")
    batch = with_files(find_jobs([str(path)]), Settings())
    rules = batch.contents.pop(f"{batch.built_in}/hex-route.yaml")
    batch.built_in = "/elsewhere/rules"
    batch.contents["/elsewhere/rules/hex-route.yaml"] = rules.replace(b"G=1", b"G=7")
    assert batch.run()[0][0].outcome == "passed"


@contextmanager
def local_cluster(folder):
    import dask.config
    from distributed import LocalCluster

    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}, "silence_logs": 50}
    places = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    with (
        dask.config.set({"temporary-directory": str(folder)}),
        LocalCluster(n_workers=2, threads_per_worker=1, **places, **quiet) as cluster,
    ):
        yield cluster


def test_a_cluster_that_loses_a_worker_reports_each_result_once(suite, cli, tmp_path):
    folder, ids = suite
    with local_cluster(tmp_path) as cluster:
        nanny = cluster.workers[0]
        victim = psutil.Process(nanny.pid)
        with executors.cluster(cluster.scheduler_address) as workers:
            results = run_killing(folder, workers, victim.kill)
        assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE
        assert sorted(result.id for result in results) == ids
        assert {result.outcome for result in results} == {"passed"}

        (wrong := folder / "07.yaml").write_text(TWO_TESTS.replace("1, b: 2}", "1, b: 3}"))
        done = cli("test", ".", "--scheduler", cluster.scheduler_address, "--json", "--update", cwd=folder)
    counts = json.loads(done.stdout)["counts"]
    assert (done.returncode, counts["passed"], counts["updated"]) == (0, 119, 1)
    assert wrong.read_text() == TWO_TESTS
