"""Limits, Ctrl-C and the cache, through real processes."""

import json
import os
import pty
import signal
import subprocess
import sys
import threading

import pytest

import solver
from solver.base import cache, limits, memory
from tests.support.paths import PUZZLE

pytestmark = pytest.mark.slow

ENDLESS = """
state: {n: 0}
moves:
  add:
    for: k in [1, 2]
    then: {n: n + k}
goal: n < 0
queries:
  never: {find: shortest}
  quick: {value: 6 * 7}
"""
SMALL = ENDLESS.replace("n < 0", "n == 9")
# The planner gives this up after a few rounds, where it spends seconds on ENDLESS once memory has run out.
DOUBLING = ENDLESS.replace("n + k", "2 * n + k")
ENGINES = pytest.mark.parametrize("engine", ["networkx", "native"])


@pytest.fixture(autouse=True, scope="module")
def kernels_are_built():
    for text in (ENDLESS, DOUBLING):
        solver.loads(text.replace("n < 0", "n == 9")).ask("never", engine="native")


@ENGINES
@pytest.mark.parametrize("flag, value, words", [("--time-limit", 1, "time limit"), ("--memory-limit", 150, "memory")])
def test_a_runaway_is_stopped_and_the_other_queries_are_answered(cli, write, engine, flag, value, words):
    done = cli("solve", write(ENDLESS), "--json", "--engine", engine, flag, value)
    printed = json.loads(done.stdout)
    assert (done.returncode, printed["answers"]) == (3, {"quick": 42})
    assert words in printed["stopped"]["never"]


def test_there_is_a_memory_limit_with_no_flags(monkeypatch):
    import psutil

    assert limits.default_memory() < psutil.virtual_memory().total
    monkeypatch.setattr(limits, "default_memory", lambda: 100 * limits.MEGABYTE)
    with pytest.raises(solver.LimitReached, match=r"memory limit of 100 MB after [\d,]+ states"):
        solver.loads(DOUBLING).ask("never")


@pytest.mark.parametrize(
    ("groups", "limits_by_file", "expected"),
    [
        ("0::/a/b/c", {"a/memory.max": "700\n", "a/b/memory.max": "max\n", "a/b/c/memory.max": "900\n"}, [900, 700]),
        ("0::/a", {"other/memory.max": "1"}, []),
        ("4:cpu,memory:/a/b\n0::/", {"memory/a/memory.limit_in_bytes": "500"}, [500]),
        ("4:memory:/docker/hidden", {"memory/memory.limit_in_bytes": "300"}, [300]),
    ],
)
def test_every_enclosing_control_group_counts(write, tmp_path, groups, limits_by_file, expected):
    write(groups, "proc/self/cgroup")
    for name, limit in limits_by_file.items():
        write(limit, f"sys/fs/cgroup/{name}")
    assert list(memory.group_limits(tmp_path)) == expected


def test_the_default_limit_is_half_of_the_tightest_group(monkeypatch):
    monkeypatch.setattr(memory, "group_limits", lambda: [9000, 7000])
    assert memory.default_memory.__wrapped__() == 3500


@pytest.mark.parametrize("kind", ["RLIMIT_AS", "RLIMIT_DATA"])
def test_the_default_limit_keeps_under_ulimit(cli, write, kind):
    resource = pytest.importorskip("resource")
    most = 160 * limits.MEGABYTE
    done = cli("solve", write(DOUBLING), preexec_fn=lambda: resource.setrlimit(getattr(resource, kind), (most, most)))
    assert (done.returncode, "stopped by the memory limit of 80 MB" in done.stderr) == (3, True)


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    return now


def test_a_limit_holds_whatever_another_thread_does(clock):
    def other():
        with limits.ResourceLimits():
            limits.tick()

    with limits.ResourceLimits(time_limit=1):
        clock[0] = 2
        (thread := threading.Thread(target=other)).start()
        thread.join()
        with pytest.raises(solver.LimitReached):
            limits.tick()


def test_a_stream_of_small_queries_meets_the_outer_limit(clock):
    with pytest.raises(solver.LimitReached), limits.ResourceLimits(time_limit=1):
        for _ in range(1000):
            with limits.ResourceLimits():
                clock[0] += 0.005
                limits.tick()


@pytest.mark.parametrize("how", [[], ["--cases", "."]])
def test_a_stopped_judge_still_tells_what_it_did(cli, write, tmp_path, how):
    judge = "judge:\n  read: {target: int}\n  until: end\n  print: never.cost\n"
    write(ENDLESS.replace("n < 0", "n == target") + judge)
    write("4 -1", "1.in"), write("2", "1.out")
    options = "--time-limit", 1, "-v", "--engine", "networkx"
    done = cli("judge", "puzzle.yaml", *how, *options, stdin="4 -1", cwd=tmp_path)
    assert (done.returncode, done.stderr.count("never: networkx engine")) == (3, 2)
    assert done.stdout.startswith("1: stopped by the time limit" if how else "2\n")


def test_finished_cases_are_written_while_a_long_one_runs(write):
    judge = "judge:\n  read: {target: int}\n  until: end\n  print: never.cost\n"
    command = [PUZZLE, "judge", write(ENDLESS.replace("n < 0", "n == target") + judge), "--engine", "networkx"]
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with write("4 -1", "1.in").open() as given:
        child = subprocess.Popen([*command, "--time-limit", "30"], stdin=given, env=environment, **pipes)
    with child:
        first = child.stdout.readline()
        child.kill()
        assert (first, child.stderr.read(), child.wait()) == (b"2\n", b"", -signal.SIGKILL)


def test_a_stopped_query_is_not_kept_as_an_answer():
    puzzle = solver.loads(ENDLESS.replace("n < 0", "n == 40000"))
    with pytest.raises(solver.LimitReached):
        puzzle.ask("never", engine="networkx", time_limit=0.001)
    assert puzzle.ask("never", engine="networkx").cost == 20000


@ENGINES
def test_progress_shows_on_a_terminal_and_ctrl_c_ends_the_search(write, engine):
    ours, theirs = pty.openpty()
    command = [PUZZLE, "solve", write(ENDLESS), "--engine", engine, "--time-limit", "60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env={**os.environ, "TERM": "xterm"}) as child:
        os.close(theirs)
        shown = b""
        while f"states ({engine})".encode() not in shown:
            shown += os.read(ours, 4096)
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == 130
    os.close(ours)


@pytest.mark.parametrize(
    "arguments, unwanted",
    [
        (["--help"], "yaml solver.api"),
        (["solve", "puzzles/dice/courtyard.yaml"], ""),
    ],
)
def test_small_things_import_nothing_heavy(arguments, unwanted, request):
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from solver.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, cwd=request.config.rootpath)
    loaded = set(done.stdout.decode().splitlines()[-1].split())
    assert "click" in loaded
    assert not loaded & {"numba", "numpy", "llvmlite", "networkx", "constraint", "rich", "dask", *unwanted.split()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_cache_is_private(folder):
    cache.store("entry", b"code")
    assert [path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())] == [0, 0]
    assert cache.fetch("entry") == b"code"
    folder.chmod(0o777)
    assert cache.fetch("entry") is None


def test_an_unusable_cache_is_reported_once(folder, recwarn):
    folder.write_text("")
    assert [cache.cached(name, lambda: b"made") for name in "ab"] == [b"made", b"made"]
    assert [(each.category, str(folder) in str(each.message)) for each in recwarn] == [(solver.PuzzleWarning, True)]


def test_the_cache_drops_what_has_gone_longest_unused(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 35_000)
    a, b, c, d = (cache.entry_name("rules", letter) for letter in "abcd")
    for age, name in enumerate((a, b, c)):
        cache.store(name, bytes(10_000))
        os.utime(folder / name, (age + 1, age + 1))
    (folder / "notes.txt").write_bytes(bytes(50_000))
    os.utime(folder / "notes.txt", (0, 0))
    cache.fetch(a)
    cache.store(d, bytes(10_000))
    assert set(os.listdir(folder)) == {a, c, d, "notes.txt"}


@pytest.mark.parametrize("damage", [lambda _: b"", lambda whole: whole[:-1], lambda whole: whole[:-1] + b"?"])
def test_a_damaged_entry_is_made_again(folder, damage):
    cache.store("entry", b"code")
    (folder / "entry").write_bytes(damage((folder / "entry").read_bytes()))
    assert (cache.cached("entry", lambda: b"fresh"), cache.fetch("entry")) == (b"fresh", b"fresh")


def test_an_entry_is_never_served_under_another_name(folder):
    cache.store("entry", b"code")
    (folder / "entry").rename(folder / "other")
    assert cache.fetch("other") is None
    assert cache.entry_name("rules", "ab", "c") != cache.entry_name("rules", "a", "bc")


def test_two_processes_share_a_cold_cache_and_a_third_does_without(folder, write):
    command = [PUZZLE, "solve", write(SMALL), "--engine", "native", "--json"]
    unwritable = {**os.environ, "PUZZLEWRIGHT_CACHE": str(write("", "a-file") / "cache")}
    children = [subprocess.Popen(command, stdout=subprocess.PIPE, env=env) for env in (None, None, unwritable)]
    assert [json.loads(child.communicate()[0])["answers"]["never"]["cost"] for child in children] == [5, 5, 5]
    assert [path.name.split("-")[0] for path in folder.iterdir()] == ["library"]


def test_a_low_memory_limit_is_not_spent_on_the_compiler(cli, folder):
    done = cli("solve", "sliding-tiles", "--memory-limit", 60, "-v")
    assert (done.returncode, "cost 31" in done.stdout, "python engine" in done.stderr) == (0, True, True)
