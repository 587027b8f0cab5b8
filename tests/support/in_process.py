"""The `cli` fixture without a new process, for tests that need no terminal, signal or start-up."""

from subprocess import CompletedProcess

import pytest
from click.testing import CliRunner

from solver.cli import puzzle


@pytest.fixture(name="cli")
def quick_cli():
    def run(*arguments, stdin=""):
        result = CliRunner().invoke(puzzle, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        return CompletedProcess(arguments, result.exit_code, result.stdout, result.stderr)

    return run
