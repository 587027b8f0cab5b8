"""A command's status when its output cannot be written."""

import os
import subprocess
from xml.etree import ElementTree

import pytest

from tests.support.paths import PUZZLE

LONG = "queries:\n  many:\n    value: range(20000)\n  one: {value: 1}\nexpect: {one: %d}\n"
SUM = "judge:\n  read: {a: int, b: int}\n  print: a + b\n"


@pytest.fixture
def run(tmp_path, write):
    write(LONG % 1, "right.yaml")
    for name in "ab":
        write(LONG % 2, f"wrong/{name}.yaml")
    write(SUM, "sum.yaml"), write("1 2", "sum/1.in"), write("4", "sum/1.out")
    return lambda command, **streams: subprocess.run([PUZZLE, *command.split()], cwd=tmp_path, timeout=120, **streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    ("command", "status"),
    [("solve right.yaml", 0), ("solve wrong/a.yaml", 1), ("judge sum.yaml --cases sum", 1), ("check missing.yaml", 2)],
)
def test_a_closed_pipe_leaves_the_status_alone(run, closed_pipe, command, status):
    assert run(command, stdout=closed_pipe, stderr=closed_pipe).returncode == status


def test_a_suite_is_finished_and_reported_after_its_reader_has_gone(run, closed_pipe, tmp_path):
    done = run("test wrong --junit report.xml", stdout=closed_pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")
    assert ElementTree.parse(tmp_path / "report.xml").getroot().get("failures") == "2"


def test_no_standard_output_at_all(run):
    done = run("solve right.yaml", preexec_fn=lambda: os.close(1), stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["solve right.yaml", "test wrong", "check sum.yaml", "--help"])
def test_a_full_disk_is_an_error(run, command):
    with open("/dev/full", "wb") as full:
        done = run(command, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"cannot write the output: No space left on device\n")
