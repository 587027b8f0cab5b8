"""Limits, Ctrl-C, closed pipes and the cache, through real processes."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest
from conftest import PUZZLE

import solver
from solver.base import cache, limits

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
ENGINES = pytest.mark.parametrize("engine", ["networkx", "native"])


@pytest.fixture(autouse=True)
def kernel_is_built():
    solver.loads(SMALL).ask("never", engine="native")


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
        solver.loads(ENDLESS).ask("never")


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


def test_a_closed_pipe_is_quiet(write):
    command = [PUZZLE, "solve", write("queries:\n  many:\n    value: range(200000)\n")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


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
    assert sorted(path.name.split("-")[0] for path in folder.iterdir())[:2] == ["kernel", "rules"]


def test_a_low_memory_limit_is_not_spent_on_loading_the_native_engine(cli):
    done = cli("solve", "sliding-tiles", "--memory-limit", 60, "-v")
    assert (done.returncode, "cost 31" in done.stdout, "networkx engine" in done.stderr) == (0, True, True)
