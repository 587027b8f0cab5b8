"""What differs on Windows, tried with its paths and its rules; and running from a checkout."""

import os
import pickle
import subprocess
import sys
import sysconfig
from pathlib import Path, PureWindowsPath

import pytest

from solver.base import files
from solver.base.processes import split_command
from solver.tools.suite.batches import Batch
from solver.tools.suite.jobs import Job, Settings
from tests.support.paths import ROOT


@pytest.mark.parametrize(
    ("command", "is_windows", "words"),
    [
        (r'C:\py\python.exe "D:\my cases\check.py" #1', True, [r"C:\py\python.exe", r"D:\my cases\check.py", "#1"]),
        (r"\\host\O'Neil\check.exe", True, [r"\\host\O'Neil\check.exe"]),
        (r"sh my\ check.sh 'a b' #1", False, ["sh", "my check.sh", "a b", "#1"]),
    ],
)
def test_commands_are_split_as_their_system_does(command, is_windows, words):
    assert split_command(command, is_windows) == words


def test_a_path_on_another_drive_is_given_in_full(monkeypatch, tmp_path):
    def across_drives(path):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    monkeypatch.setattr(os.path, "relpath", across_drives)
    assert files.from_here(tmp_path) == str(tmp_path)


def test_a_job_from_windows_runs_here():
    job = Job("s/a.yaml", PureWindowsPath(r"C:\s\a.yaml"))
    contents = {"C:/s/a.yaml": b"rules: dice\nexpect: {a: 1}", "C:/lib/rules/dice.yaml": b"queries: {a: {value: 1}}"}
    sent = pickle.dumps(Batch([job], Settings(), contents, "C:/lib/rules"))
    [[result]] = pickle.loads(sent).run()
    assert (result.outcome, result.job.path) == ("passed", Path("C:/s/a.yaml"))
    assert b"pathlib" not in sent + pickle.dumps(result) + pickle.dumps(Batch([], Settings()))


def test_the_checkout_finds_its_rulebooks_without_being_installed():
    # With -S, no hook of an editable install maps `solver.rules` to its folder.
    script = f"import sys; sys.path.append({sysconfig.get_path('purelib')!r}); import solver; solver.load('dice')"
    done = subprocess.run([sys.executable, "-S", "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
