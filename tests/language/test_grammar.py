"""Expressions mean the same on every Python."""

import ast

import pytest

from solver.language.expressions import grammar
from tests.support.authoring import error_of, value

ABOVE = "let:\n  x: 5\n  d: \"{'a': 'é', '}': 2}\"\n"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("f'{d['a']}'", "é"),
        ("f'{f'{f'{x}'}'}!'", "5!"),
        ("f'{'\\n'.join('ab')}'", "a\nb"),
        ("f'{'#' * 2}{d['}']}'", "##2"),
        ("f'{x +  # a } comment\n 1}'", "6"),
        ("f'{x:{'>'}{x - 2}}|{x:#x}|{x:=3}'", "  5|0x5|  5"),
        ("f'{x = } {x != 5=} {d['a']=!s:>2} {'#'=}'", "x = 5 x != 5=False d['a']= é '#'='#'"),
        ("f'{{{x}}} \\N{BULLET} \\'\"\\{x}'", "{5} • '\"\\5"),
        ('rf\'\\n{x}\\N{x}\' \'{x}\' F""""{x}" """', '\\n5\\N5{x}"5" '),
        ("'é' + f'{x}'.zfill(2) if'f'<'g' else f''", "é05"),
    ],
)
def test_f_strings(expression, expected):
    assert value(expression, ABOVE) == expected


@pytest.mark.parametrize(
    ("expression", "column", "words"),
    [
        ("[*r for r in [d]]", 2, "add a clause"),
        ("{*r for r in [d]}", 2, "add a clause"),
        ("sum(*r for r in [d])", 5, "add a clause"),
        ("{**r for r in [d]}", 2, "add a clause"),
        ("f'é{[*r for r in d]}'", 6, "add a clause"),
        ("t'{x}'", 1, "t-strings"),
        ("f'é{d['é'] + wrong}'", 14, "unknown name `wrong`"),
        ("f'é{x}' + wrong", 11, "unknown name `wrong`"),
        ("f'é{x}' + * 2", 11, "syntax error"),
        ("f'{}'", 3, "missing"),
        ("f'a}'", 4, "single '}'"),
        ("f'{x!z}'", 5, "!s, !r or !a"),
        ("f'{x)}'", 5, "unmatched"),
        ("f'{x:3'", 7, "expecting '}'"),
        ("f'{x}", 1, "unterminated"),
        ("f'{x}' b'a'", 1, "bytes"),
        ("f'{x}\\xZ'", 1, "escape"),
        ("f'{x}') + (x", 7, "closes nothing"),
    ],
)
def test_what_is_refused(expression, column, words):
    error = error_of(value, expression, ABOVE)
    assert (words in error.message, error.place.column - 6) == (True, column)


def test_f_strings_nested_too_deeply():
    assert "nested" in str(error_of(value, "f'{" * 2000 + "1" + "}'" * 2000))


def test_a_message_quotes_a_whole_f_string():
    message = error_of(value, "(y := f'é{x}')", ABOVE).message
    assert message == "`y := f'é{x}'` is not part of the language"


@pytest.mark.parametrize("text", ["[ r for r in g*1]", "{ r:r for r in g*1}"])
def test_unpacking_is_refused_where_python_parses_it(text, monkeypatch):
    """The trees are those that Python 3.15 makes of `[*r for ...]` and `{**r for ...}`."""
    parsed = ast.parse(text, mode="eval")
    if isinstance(tree := parsed.body, ast.DictComp):
        tree.value = None
    else:
        tree.elt = ast.copy_location(ast.Starred(tree.elt), tree.elt)
    with monkeypatch.context() as patch, pytest.raises(SyntaxError, match="cannot unpack"):
        patch.setattr(ast, "parse", lambda *_, **__: parsed)
        grammar.parse_expression(text)
