"""The pytest plugin. Every pytest run imports this, so it imports nothing more until puzzles are asked for."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest


def pytest_addoption(parser: "pytest.Parser") -> None:
    about = "puzzle files, or folders of them, whose expectations are collected as tests"
    group = parser.getgroup("puzzlewright")
    group.addoption("--puzzles", action="append", default=[], metavar="PATH", help=f"{about}; may be repeated")
    parser.addini("puzzles", about, type="paths", default=[])
    about = "a program that judges the output of each judge case"
    group.addoption("--puzzle-checker", metavar="CMD", help=about)
    parser.addini("puzzle_checker", about, default="")
    about = "how the checker is called"
    group.addoption("--puzzle-checker-style", choices=("default", "testlib", "kattis"), help=about)
    parser.addini("puzzle_checker_style", about, default="")


def pytest_configure(config: "pytest.Config") -> None:
    asked, standing = config.getoption("puzzles"), config.getini("puzzles")
    if asked or standing:
        from solver.tools.suite.pytest_items import Suite

        config.pluginmanager.register(Suite(config, asked, standing), "puzzlewright-suite")
