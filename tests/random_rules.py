"""Seeded random rulebooks, from a typed grammar of the expressions that authors write."""

import random
import re

# <type> is an expression of that type. In <type:kind> a new local of that kind is in scope, and is written @.
GRAMMAR = {
    "int": """
        <int> + <int> ; <int> - <int> ; <int> * <int> ; <int> // <step> ; <int> % <step> ; <int> // <int>
        <int> & <int> ; <int> | <int> ; <int> ^ <int> ; <int> >> <index> ; <int> << <index> ; <int> ** <index>
        -<int> ; ~<int> ; abs(<int>) ; int(<bool>) ; <bool> + <int> ; <int> if <bool> else <int> ; <int> or <int>
        (<int>).bit_count() ; ({k: v + <int> for k, v in stock.items()})[<key>]
        len([{c, at} for c in pieces][<int> % 2])
        <cell>.x ; <cell>.y ; board.distance(<cell>, <cell>) ; <die>.top ; <die>[<dir4>] ; divmod(<int>, <step>)[1]
        <ints>[<int> % 3 - 1] ; row[<index>] ; len(<ints>) ; len(<cells>) ; len(<set>) ; len(<bag>) ; sum(<ints>)
        min(<int>, <int>) ; max(<ints>, default=<int>) ; min(<bag>, default=0) ; <ints>.count(<int>)
        sum(<int:int> for @ in <ints>) ; sum(<int:cell> for @ in <cells> if <bool:cell>) ; twice(<int>)
        next((<int:cell> for @ in <set> if <bool:cell>), <int>) ; price[<text>] ; price.get(<text>, <int>)
        marks.get(<cell>, 0) ; marks[<cell>] ; stock[<key>] ; sum(stock.values()) ; stock.get(<text>, 2)
        max(<ints>, key=lambda @: <int:int>, default=1) ; [<int>, <int>, <int>][<index>] ; ord(<text>) % 5
        sum(i * v for i, v in enumerate(<ints>)) ; sum(a - b for a, b in zip(<ints>, <ints>)) ; [*<ints>, 1].index(1)
        sum(a * b for a, b in combinations(<ints>, 2)) ; len(marks.find_all(<int>)) ; len(str(<bool>))
        sum(sum(g) for g in combinations(<ints>, len(colour + colour * (colour == 'a'))))
        sum(v for k, v in stock.items() if k != <key>)
        square([[n + i * j for i in range(3)] for j in row]).get(<cell>, 0)
        sum(marks[c] * c.x for c in board.cells if marks[c])
        dice.get(<cell>, die()).top ; {'p': <int>, 'q': <int>}[<key>]
    """,
    "bool": """
        <int> < <int> ; <int> == <int> ; <int> <= <int> <= <int> ; <int> != <int> ; <int> >= <int> ; not <bool>
        <bool> and <bool> ; <bool> or <bool> ; <cell> == <cell> ; <cell> < <cell> ; <cell> in board ; not <ints>
        <cell> in <cells> ; <cell> in <set> ; <cell> not in <set> ; <int> in <ints> ; <int> in <bag> ; not <set>
        <text> == <text> ; <text> in 'a.' ; <text> in price ; <text> < <text> ; <set> <= <set> ; <set> == <set>
        <bag> < <bag> ; <ints> == <ints> ; <int> in range(<int>, <int>) ; <die> == <die> ; <maybe> is None
        any(<bool:cell> for @ in <cells>) ; all(<bool:int> for @ in <ints>) ; any(<bool:dir> for @ in board.directions)
        all_different(<ints>) ; <set>.isdisjoint(<cells>) ; <cell> == (<int>, <int>) ; <maybe> == <cell>
        <dir> == <dir>
        (<int>, <text>) in {(0, 'a'), (1, '.'), (2, 'b')} ; marks == blank ; (<int>, <int>) <= (<int>, <int>)
    """,
    "cell": """
        <cell> + <dir> ; <cell> - <dir> ; <cell> + <int> * <dir> ; <cell> if <bool> else <cell>
        board.cell(<int>, <int>)
        board.cells[<int> % len(board.cells)] ; min(<cells>, key=lambda @: <int:cell>, default=at) ; next(<set>, at)
        <cells>[-1] ; max(<set>, default=at) ; pieces[<int> % 2]
    """,
    "cells": """
        board.neighbors(<cell>) ; board.ray(<cell>, <dir>) ; [<cell:cell> for @ in <cells>] ; [<cell>, <cell>]
        [@ for @ in <cells> if <bool:cell>] ; list(<set>) ; sorted(<cells>) ; <cells>[:<int>] ; <cells> + <cells>
        board.rows[<int> % 2] ; marks.find_all(<int>) ; reversed(<cells>)
    """,
    "ints": """
        [<int>, <int>] ; [<int:int> for @ in <ints>] ; [<int:cell> for @ in <cells> if <bool:cell>] ; <ints> + <ints>
        range(<int> % 4) ; range(<int> % 5, -1, -2) ; sorted(<ints>) ; <ints>[<int>:] ; <ints>[<int>:<int>]
        <ints>[::-1]
        sorted(<ints>, key=lambda @: <int:int>, reverse=true) ; [*<ints>, <int>] ; <ints> if <bool> else <ints>
        list(<bag>)
    """,
    "set": """
        <set> | {<cell>} ; <set> - {<cell>} ; <set> ^ <set> ; <set> & <set> ; set(<cells>) ; <set>.union(<cells>)
        {<cell:cell> for @ in <set>} ; <set> if <bool> else <set>
    """,
    "bag": "<bag> | {<int> % 4} ; <bag> - {<int>} ; set(v % 3 for v in <ints>) ; <bag> ^ {<int> % 6}",
    "text": "board[<cell>] ; board.get(<cell>, '#') ; 'ab.'[<index>] ; <text> if <bool> else <text> ; <text>.lower()",
    "die": "<die>.roll(<dir4>) ; <die>.rotate_clockwise() ; <die> if <bool> else <die> ; dice[<cell>]",
    "dir": "<dir>.opposite ; board.directions[<int> % 4] ; <dir> if <bool> else <dir>",
    "dir4": "[north, south, east, west][<int> % 4]",
    "index": "<int> % 3",
    "step": "<int> % 3 + 1 ; -1 - <int> % 2",
    "key": "'pq'[<int> % 2]",
    "maybe": "<cell> if <bool> else None",
}
LEAVES = {
    "int": "0 ; 1 ; 2 ; 3 ; -1 ; n ; n ; n ; m ; at.x ; at.y ; row[0] ; level",
    "bool": "flag ; n > 1 ; true ; at.x == 0",
    "cell": "at ; at ; board.cells[1]",
    "cells": "pieces ; board.neighbors(at)",
    "ints": "row ; row ; stack ; [1, 2, 3]",
    "set": "boxes ; boxes ; near",
    "bag": "bag ; {1, 2}",
    "text": "'a' ; '.' ; board[at] ; colour",
    "die": "cube",
    "dir": "heading ; board.directions[0] ; board.directions[2] ; south_east ; compass[5]",
    "dir4": "north ; east",
    "index": "0 ; 1 ; 2",
    "step": "2 ; 3 ; -2",
    "key": "'p' ; 'q'",
    "maybe": "held",
}
STATE = {
    "n": ("0", ["n: <int> % 5", "n: min(max(<int>, -3), 6)"]),
    "m": ("100", ["m: 100 + <int> % 3 * 1000"]),
    "flag": ("false", ["flag: (<bool>) == true"]),
    "at": ("board.cells[0]", ["at: <cell>", "at: at + <dir>"]),
    "row": ("[0, 1, 2]", ["row[<index>]: <int> % 3", "row[i] for i in range(2): <int> % 2", "row: row[1:] + row[:1]"]),
    "stack": ("[]", ["stack: [v % 2 for v in <ints>][:3]", "stack: stack[:-1]"]),
    "pieces": ("board.cells[:2]", ["pieces[<int> % 2]: at", "pieces: sorted([at, pieces[0]])"]),
    "boxes": ("{board.cells[2]}", ["boxes: <set> & set(board.cells[:5])"]),
    "bag": ("set()", ["bag: <bag>"]),
    "colour": ("'a'", ["colour: <text>"]),
    "cube": ("die()", ["cube: <die>", "cube[top]: cube.top"]),
    "heading": ("board.directions[1]", ["heading: <dir>"]),
    "held": ("None", ["held: at if <bool> else None"]),
    "marks": ("blank", ["marks[<cell>]: <int> % 2", "marks[c] for c in <cells>: 1", "marks: blank"]),
    "stock": (
        "dict(p=0, q=1)",
        ["stock[<key>]: <int> % 3", "stock: dict(p=1, q=0)", "stock: stock | {<key>: <int> % 2}"],
    ),
    "dice": ("BOARD(cells=board.cells, fill=die())", ["dice[board.cells[0]]: dice[at].roll(<dir4>)"]),
}
BOARDS = ["square(", *(f"hexagonal(layout='{name}', " for name in ("odd_row", "even_column", "axial"))]


def _choices(text):
    return [choice.strip() for choice in re.split(r" ; |\n", text) if choice.strip()]


def _filled(rng, template, depth, local):
    name = f"v{len(local)}"

    def hole(match):
        kind, _, bound = match[1].partition(":")
        return f"({_expression(rng, kind, depth - 1, [*local, (name, bound)] if bound else local)})"

    return re.sub(r"<([a-z4:]+)>", hole, template.replace("@", name))


def _expression(rng, kind, depth, local):
    if depth > 0 and rng.random() < 0.75:
        return _filled(rng, rng.choice(_choices(GRAMMAR[kind])), depth, local)
    return rng.choice(_choices(LEAVES[kind]) + [name for name, bound in local if bound == kind] * 4)


def random_rulebook(seed):
    """YAML text. Its rules may well be faulty: then both engines must report the same fault."""
    rng = random.Random(seed)

    def block(template, local=(), depth=3):
        return f">-\n          {_filled(rng, template, depth, list(local))}"

    make = rng.choice(BOARDS)
    rows = ["".join(rng.choices("..ab", k=3)) for _ in range(rng.choice([2, 3]))]
    shape = rng.choice(
        ["whole", "whole.padded('.')", f"{make}cells=dict((c, whole[c]) for c in whole if c != (1, 1)))"]
    )
    several = ["n: {starts: range(2)}", "n: 0", "n: 0", "n:\n    start: 0\n    in: range(-3, 4)"]
    moves, changing = [], rng.sample(sorted(STATE), 4)
    for index in range(rng.randint(2, 3)):
        kind, source = rng.choice(
            [("dir", "board.directions"), ("cell", "<cells>"), ("int", "<ints>"), ("cell", "<set>")]
        )
        local = [("x", kind)]
        lines = [f"  move{index}:", f"    for: {block('x in ' + source, depth=2)}"]
        lines += [f"    if: {block('<bool> or n == 0', local)}", "    then:"]
        for name in rng.sample(changing, 2):
            target, _, value = rng.choice(STATE[name][1]).partition(": ")
            lines.append(f"      ? {block(target, local, 2)}\n      : {block(value, local)}")
        moves += lines + [f"    cost: {block('<int> % 3', local, 2)}"] * (seed % 2)
    changed = " and ".join(f"{name} != ({STATE[name][0]})" for name in changing[:2]).replace("BOARD(", make)
    counted = rng.choice(["<int>", "<cell>", "<ints>", "<bool>", "<text>", "<set>", "(<int>, <cell>)"])
    return "\n".join(
        [
            "let:",
            f"  whole: {make}rows={rows})",
            f"  board: {shape}",
            f"  blank: {make}cells=board.cells, fill=0)",
            "  price: >-\n    {'a': 1, 'b': 2, '.': 0, '#': 3}",
            "  twice(v): 2 * v + n",
            "  level: n + marks[at]",
            "  near: set(c for c in board.neighbors(at) if board[c] != 'b')",
            "state:",
            *(f"  {name}: ({start.replace('BOARD(', make)})" for name, (start, _) in STATE.items() if name != "n"),
            f"  {rng.choice(several)}",
            "moves:",
            *moves,
            f"goal: {block(f'<bool> and {changed}')}",
            "queries:",
            "  route: {find: shortest, within: 4}",
            "  guided: {find: shortest, within: 3, estimate: 0}",
            "  routes: {find: all_shortest, within: 3}",
            "  paths: {find: walks, length: 3}",
            "  run: {find: simulate, steps: 9}",
            "  near_states: {find: reachable, within: 3}",
            "  kinds:\n    find: reachable\n    within: 2",
            f"    distinct: {block(counted, depth=4)}",
            "",
        ]
    )
