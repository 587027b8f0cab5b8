"""Seeded small puzzles of the kinds that the planner is for, each in several spellings, and of no kind at all."""

import random
import re

QUERIES = """
queries:
  route: {find: shortest}
  near: {find: shortest, within: 3}
  routes: {find: all_shortest}
  some: {find: any_route}
  by_moves: {find: shortest, first: moves}
  by_labels: {find: shortest, first: labels}
"""


def _cost(rng, varying):
    return rng.choice(["", "", "", f"\n    cost: {varying} % 3 + 1", f"\n    cost: {varying} % 2"])


def _shuffled(rng, items):
    return rng.sample(list(items), len(items))


def permutations(rng):
    size = rng.randint(4, 6)
    solved = sorted(rng.choice([range(size), range(size), [rng.randrange(4) for _ in range(size)]]))
    cycles = [rng.sample(range(size), rng.choice([2, 3, 3, 4])) for _ in range(rng.randint(1, 3))]
    move = rng.choice(
        [
            f"for: k, c in enumerate({cycles})\n    then:\n      row[c[i - 1]] for i in range(len(c)): row[c[i]]",
            f"for: k in range(2, {size + 1})\n    then:\n      row: row[:k][::-1] + row[k:]",
            f"for: k in range({size - 2})\n    then:\n      row: row[:k] + reversed(row[k:k + 3]) + row[k + 3:]",
            f"for: k in range({size})\n    then:\n      row[(k + i) % {size}] for i in range(4): "
            f"row[(k + 3 - i) % {size}]",
            f"for: k in range(1, {size})\n    if: row[k] != 1\n    then:\n      row[0]: row[k]\n      row[k]: row[0]",
        ]
    )
    goal = rng.choice(
        [
            f"row == {solved}",
            "row == sorted(row)",
            f"row[:2] == {solved[:2]}",
            "all(a <= b for a, b in zip(row, row[1:]))",
            f"all(row[i] < row[i + 1] + {rng.randrange(3)} for i in range({size - 1}))",
            f"all(row[i] <= row[i + 1] for i in range(2)) and 6 // (row[3] - {rng.randrange(3)}) and row[0] < 2",
            f"any(row[k:] + row[:k] == {solved} for k in range({size}))",
        ]
    )
    return f"state:\n  row: {_shuffled(rng, solved)}\nmoves:\n  turn:\n    {move}{_cost(rng, 'k')}\ngoal: {goal}"


def turning(rng):
    start = [rng.choice([1, -1]) * each for each in _shuffled(rng, range(1, 5))]
    least = rng.randint(1, 3)
    return f"""
state:
  row: {start}
moves:
  flip:
    for: k in range({least}, 5, {rng.randint(1, 2)})
    then:
      row: ([-x for x in row[:k][::-1]] + row[k:]){_cost(rng, "k")}
goal: row == [1, 2, 3, 4]"""


def tiles(rng):
    solved = [*rng.choice([[1, 2, 3, 4, 5], [1, 2, 3, 4, 5], [1, 1, 2, 3, 4]]), 0]
    start = _shuffled(rng, solved)
    if (spelling := rng.randrange(5)) == 4:
        return f"""
state:
  tray: {[start[:3], start[3:]]}
  x: {start.index(0) % 3}
  y: {start.index(0) // 3}
moves:
  slide:
    for: dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]
    if: 0 <= x + dx < 3 and 0 <= y + dy < 2
    then:
      tray[y][x]: tray[y + dy][x + dx]
      tray[y + dy][x + dx]: 0
      x: x + dx
      y: y + dy
goal: tray == chunks({solved}, 3)"""
    if spelling == 3:
        return f"""
state:
  tray: ({"".join(map(str, start))!r})
moves:
  slide:
    for: to in range(6)
    let: {{gap: tray.index('0')}}
    if: abs(to % 3 - gap % 3) + abs(to // 3 - gap // 3) == 1
    then:
      tray[gap]: tray[to]
      tray[to]: ('0')
goal: tray == {"".join(map(str, solved))!r}"""
    state, let, moved = (("\n  gap: board.find(0)", "", "\n      gap: gap + d"), ("", "\n  gap: tray.find(0)", ""))[
        spelling > 0
    ]
    estimate = "\nestimate: sum(tray[c] not in (0, solved[c]) for c in board.cells)" * rng.randrange(2)
    return f"""
let:
  board: square(chunks({start}, 3))
  solved: square(chunks({solved}, 3)){let}
state:
  tray: board{state}
moves:
  slide:
    for: d in board.directions
    then:
      tray[gap]: tray[gap + d]
      tray[gap + d]: 0{moved}
goal: {"tray == solved" + estimate if spelling < 2 else "tray[(0, 0)] == 1 and tray[(2, 1)] == 2"}"""


def pegs(rng):
    rows = ["".join(rng.choices("ooo.", k=4)) for _ in range(rng.choice([2, 3]))]
    head = f"""
let:
  board: square({rows})
  end: board.cell({rng.randrange(4)}, {rng.randrange(2)})"""
    if rng.randrange(2):
        return f"""{head}
state:
  pegs: set(board.find_all('o'))
moves:
  jump:
    for: c in pegs for d in board.directions
    if: c + d in pegs and c + 2 * d in board and c + 2 * d not in pegs
    then:
      pegs: pegs - {{c, c + d}} | {{c + 2 * d}}
goal: {rng.choice(["pegs == {end}", "len(pegs) == 1", "len(pegs) <= 2 and end in pegs"])}"""
    return f"""{head}
state:
  holes: board
moves:
  jump:
    for: c in {rng.choice(["board.cells", "holes.find_all('o')"])} for d in board.directions
    if: holes[c] == 'o' and holes[c + d] == 'o' and holes[c + 2 * d] == '.'
    then:
      holes[c]: ('.')
      holes[c + d]: ('.')
      holes[c + 2 * d]: ('o')
goal: {rng.choice(["holes.find_all('o') == [end]", "sum(holes[c] == 'o' for c in board.cells) == 1"])}"""


def lights(rng):
    colours, size = rng.choice([(2, 8), (3, 5)])
    presses = [rng.sample(range(size), rng.randint(1, 3)) for _ in range(rng.randint(size - 2, size + 1))]
    return f"""
state:
  lit: {[rng.randrange(colours) for _ in range(size)]}
moves:
  press:
    for: k, some in enumerate({presses})
    then:
      lit[i] for i in some: (lit[i] + 1) % {colours}{_cost(rng, "k")}
goal: {rng.choice(["not any(lit)", "sum(lit) == 0", "lit.count(1) == len(lit)"])}"""


def boxes(rng):
    cells = _shuffled(rng, [(x, y) for x in range(4) for y in range(4)])
    inner = [each for each in cells[3:] if 0 < each[0] < 3 or rng.random() < 0.2][:2]
    head = f"""
let:
  board: square(width=4, height=4)
  floor: set(board.cells) - set({cells[1 : rng.randint(1, 3)]})
  targets: set({rng.sample(cells[3:], 2)})
state:
  keeper: board.cell{cells[0]}"""
    state, pushed, goal = rng.choice(
        [
            (
                "set(board.cell(*c) for c in {})",
                "boxes - {to} | {to + d} if to in boxes else boxes",
                "boxes <= targets",
            ),
            ("([board.cell(*c) for c in {}])", "([b + d if b == to else b for b in boxes])", "set(boxes) == targets"),
            (
                "sorted(board.cell(*c) for c in {})",
                "sorted(b + d if b == to else b for b in boxes)",
                "set(boxes) <= targets",
            ),
            (
                "sorted(board.cell(*c) for c in {})",
                "sorted([b for b in boxes if b != to] + [to + d] * (to in boxes))",
                "boxes == sorted(targets)",
            ),
        ]
    )
    return f"""{head}
  boxes: {state.format(inner)}
moves:
  step:
    for: d in board.directions
    let: {{to: keeper + d}}
    if: to in floor and (to not in boxes or to + d in floor and to + d not in boxes)
    then:
      keeper: to
      boxes: {pushed}
goal: {goal}"""


def blocks(rng):
    rows = rng.choice([["AAB", "CDB", "E.."], ["ABB", "CDD", "..E"], ["AB.", "AC.", "DDE"], ["ABC", "D..", "EE#"]])
    end = rng.randrange(3), rng.randrange(3)
    head = f"\nlet:\n  board: square({rows})\n  names: sorted(set(''.join({rows})) - set('.#'))"
    if (spelling := rng.randrange(4)) == 3:
        return f"""{head}
state:
  at: dict((p, set(board.find_all(p))) for p in names)
moves:
  slide:
    for: p in names for d in board.directions
    let:
      new: set(c + d for c in at[p])
    if: all(board.get(c, '#') != '#' for c in new) and not any(new & at[q] for q in names if q != p)
    then:
      at[p]: new
goal: ({end} in at['A'])"""
    if spelling:
        body = rng.choice(["tray.find_all(p)", "([c for c in board.cells if tray[c] == p])"])
        return f"""{head}
state:
  tray: board
moves:
  slide:
    for: p in names for d in board.directions
    let:
      body: {body}
    if: all(tray.get(c + d, '#') in ('.', p) for c in body)
    then:
      tray[c] for c in body: ('.')
      tray[c + d] for c in body: p
goal: {rng.choice([f"tray.find_all('A')[0] == {end}", f"tray[{end}] == 'A'", f"tray[{end}] in 'AC'"])}"""
    return f"""{head}
  shapes: ([[(c.x - b[0].x, c.y - b[0].y) for c in b] for p in names for b in [board.find_all(p)]])
  cells(i, at): ([at + step for step in shapes[i]])
state:
  places: ([board.find_all(p)[0] for p in names])
moves:
  slide:
    for: i in range(len(names)) for d in board.directions
    let:
      others: set(c for j in range(len(names)) if j != i for c in cells(j, places[j]))
    if: all(board.get(c, '#') != '#' and c not in others for c in cells(i, places[i] + d))
    then:
      places[i]: places[i] + d
goal: places[0] == {end}"""


def disks(rng):
    count = rng.randint(2, 4)
    starts = [[rng.randrange(3) for _ in range(count)] for _ in range(rng.randint(1, 2))]
    return f"""
state:
  on: {{starts: {starts}}}
moves:
  carry:
    for: disk in range({count}) for to in range(3)
    if: on[disk] != to and all(on[k] not in (on[disk], to) for k in range(disk)){rng.choice(["", " and to != 1"])}
    then:
      on[disk]: to{_cost(rng, "disk")}
goal: all(peg == 2 for peg in on)"""


def rings(rng):
    """Two rings that share some items, of which each keeps a copy."""
    shared, items = rng.randint(1, 2), _shuffled(rng, [0, 1, 1, 2, 3, 4])
    own = (6 - shared) // 2

    def both(row):
        return row[:own] + row[-shared:], row[own : 2 * own] + row[-shared:]

    (left, right), goal = both(items), both(sorted(items, key=lambda _: rng.random()) if shared == 2 else items[::-1])
    return f"""
state: {{left: {left}, right: {right}}}
moves:
  turn:
    for: k in range({rng.choice([2, 4])})
    let:
      old: left if k % 2 else right
      new: old[1:] + old[:1] if k < 2 else old[-1:] + old[:-1]
    then:
      left: new if k % 2 else left[:{own}] + new[{own}:]
      right: right[:{own}] + new[{own}:] if k % 2 else new{_cost(rng, "k")}
goal: left == {goal[0]} and right == {goal[1]}"""


def positions(rng):
    """Pieces that fill a row or a tray, or all of it but one place."""
    start, end = _shuffled(rng, range(6)), _shuffled(rng, range(6))
    near = "abs({0} % 3 - {1} % 3) + abs({0} // 3 - {1} // 3) == 1".format
    state, move = rng.choice(
        [
            (f"at: {start}", "for: k in range(2, 7)\n    then:\n      at: ([k - 1 - p if p < k else p for p in at])"),
            (
                f"at: {start}",
                f"for: k in range(1, 6)\n    if: {near('at[k]', 'at[0]')}\n"
                "    then:\n      at[k]: at[0]\n      at[0]: at[k]",
            ),
            (
                f"at: {start[:5]}",
                f"for: k in range(5) for to in range(6)\n    if: {near('at[k]', 'to')} and to not in at\n"
                "    then:\n      at[k]: to",
            ),
            (
                f"at: {start[:5]}\n  gap: {start[5]}",
                f"for: k in range(6)\n    if: {near('k', 'gap')}\n"
                "    then:\n      at: ([gap if p == k else p for p in at])\n      gap: k",
            ),
        ]
    )
    goal = rng.choice([f"at[:5] == {end[:5]}", f"at[:2] == {end[:2]}", "at[0] < at[1] < at[2] < at[3]"])
    return f"state:\n  {state}\nmoves:\n  shift:\n    {move}{_cost(rng, 'k')}\ngoal: {goal}"


def stacks(rng):
    """Lists or texts that grow and shrink."""
    items, end = _shuffled(rng, [0, 1, 2, rng.randint(2, 3)]), rng.randint(0, 4)
    if rng.randrange(3) == 0:
        word = "".join(map(str, items))
        return f"""
state: {{a: "'{word[:end]}'", b: "'{word[end:]}'", c: "''"}}
moves:
  ab: {{if: a, then: {{a: "a[1:]", b: "a[0] + b"}}}}
  bc: {{if: b, then: {{b: "b[:-1]", c: "c + b[-1]"}}}}
  ca: {{if: {rng.choice(["c", "len(c) > 1", "c < a and c"])}, then: {{c: "c[1:]", a: "c[0] + a"}}}}
  ac: {{if: a, then: {{a: "a[:-1]"{rng.choice(["", ', c: "a[-1] + c"', ', c: "a[-1] + c"'])}}}}}
goal: {rng.choice(["a == " + repr("".join(sorted(word))), "not a + b and c[0] == '2'", "b[:3] == '102'"])}"""
    test = rng.choice(
        ["piles[a]", "piles[a] and len(piles[b]) < 3", "piles[a] and piles[a][-1] <= min(piles[b] + [3])"]
    )
    change = rng.choice(
        [
            "piles[a]: piles[a][:-1]\n      piles[b]: piles[b] + piles[a][-1:]",
            "piles[a]: piles[a][1:]\n      piles[b]: ([*piles[b], piles[a][0]])",
            "piles: ([p[:-1] if i == a else p + [piles[a][-1]] * (i == b) for i, p in enumerate(piles)])",
            "piles[a]: piles[a][:-1]\n      piles[b]: (piles[b] + [piles[a][-1] % 2] * 2)[:2]",
        ]
    )
    return f"""
state:
  piles: {[items[:end], items[end:], []]}
moves:
  carry:
    for: a, b in permutations(range(3), 2)
    if: {test}
    then:
      {change}{_cost(rng, "a")}
goal: {rng.choice([f"piles == [[], [], {sorted(items)}]", "len(piles[2]) == 3", "piles[1][:2] == [1, 0]"])}"""


def towers(rng):
    """Stacks that are kept in order, or nearly."""
    sign, end = rng.choice([(">", -1), ("<", -1), (">", 0)])
    discs = sorted(range(4), reverse=(sign == ">") == (end == -1))
    pegs = [[], [], []]
    for disc in discs:
        rng.choice(pegs).append(disc)
    taken, put = ("[:-1]", "pegs[b] + pegs[a][-1:]") if end else ("[1:]", "pegs[a][:1] + pegs[b]")
    slip = rng.choice(["", "", " or len(pegs[b]) == 3"])
    return f"""
state:
  pegs: {pegs}
moves:
  carry:
    for: a, b in permutations(range(3), 2)
    if: pegs[a] and (not pegs[b] or pegs[b][{end}] {sign} pegs[a][{end}]{slip})
    then:
      pegs[a]: pegs[a]{taken}
      pegs[b]: {put}{_cost(rng, "a")}
goal: {rng.choice([f"pegs[2] == {discs}", "len(pegs[1]) == 4", f"pegs[0][-2:] == {discs[1:3]} and not pegs[1]"])}"""


def sliders(rng):
    """Pieces that slide until they are stopped."""
    rows = ["".join(rng.choices("....#", k=5)) for _ in range(4)]
    floor = _shuffled(rng, [(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == "."])
    stop = rng.choice(
        [
            "next(p for p in [c, *board.ray(c, d)] if is_wall(p + d) or p + d in at)",
            "([p for p in [c, *board.ray(c, d)] if is_wall(p + d) or any(o == p + d for o in at)][0])",
            "c if is_wall(c + d) or c + d in set(at) else stop(c + d, d)",
        ]
    )
    change = rng.choice(
        [
            "at[k]: stop(at[k], d)",
            "at: ([stop(c, d) if i == k else c for i, c in enumerate(at)])",
            "at[i] for i in range(k + 1): stop(at[i], d)",
        ]
    )
    goal = rng.choice([f"at[0] == {floor[3]}", f"at[:2] == {floor[3:5]}", f"at[1] == {floor[3]} and at[2].x > 1"])
    return f"""
let:
  board: square({rows})
  is_wall(c): board.get(c, '#') == '#'
  stop(c, d): {stop}
state:
  at: ([board.cell(*c) for c in {floor[:3]}])
moves:
  slide:
    for: k in range(3) for d in board.directions
    then:
      {change}{_cost(rng, "k")}
goal: {goal}"""


# <type> is an expression of that type. Some of them fail in some states.
_GRAMMAR = {
    "int": """n ; k ; 1 ; 2 ; row[<index>] ; row[n] ; marks[<cell>] ; marks.get(<cell>, 0) ; <cell>.x ; len(<set>)
        <int> + <int> ; <int> - <int> ; <int> * <int> ; 2 // <int> ; <int> if <bool> else <int> ; <int> or <int>
        sum(<list>) ; <list>.count(<int>) ; <list>[<index>] ; row.index(<int>) ; max(<list>) ; len(marks.find_all(1))
        sum(v for v in <list> if v != <int>) ; sum(c.x for c in <set>) ; next((v for v in <list> if v), <int>)
        level ; sum(c.y for c in sorted(<set>)) ; len([c for c in <set> if c.y])
        twice(<int>) ; stock[<letter>] ; sum(stock.values()) ; word.find(<letter>) ; min(<list>, key=lambda v: v == n)
        len(word + <letter>) ; marks.find(1).y ; <bool> + <bool> ; word.count(<letter>)""",
    "index": "0 ; 1 ; -1 ; k ; n % 3 ; 2",
    "bool": """n == 1 ; k > 0 ; <int> < <int> ; <int> == <int> ; <cell> in <set> ; <int> in <list> ; not <bool>
        <bool> and <bool> ; <bool> or <bool> ; <list> == <list> ; <set> <= <set> ; <set> == <set> ; <cell> in marks
        all(v < <int> for v in <list>) ; any(marks[c] for c in <set>) ; <set>.isdisjoint(<set>) ; <letter> in word
        0 < <int> <= 2 ; word == 'abc' ; <bool> ^ <bool> ; <int> in range(n) ; len(<set>) > 1 ; not <set> ; any(<list>)
        <cell> not in <set> ; marks == blank ; marks.find_all(1) == [at]
        any(a == b for a, b in zip(<list>, <list>)) ; <int> in few ; few == [0, 1, 3] ; <cell> in marks.find_all(1)""",
    "cell": """at ; board.cells[k] ; at ; <cell> + east ; <cell> + north ; min(<set>, default=at)
        marks.find_all(0)[-1]""",
    "list": """row ; [0, 1, 2] ; row[::-1] ; row[1:] + row[:1] ; [<int> % 3, *row[1:]] ; few
        [(v + <int>) % 3 for v in <list>]
        reversed(<list>) ; <list> if <bool> else <list> ; sorted(<list>) ; row[:k] + [n] + row[k + 1:] ; [n, n, k]
        [v for v in row if v] + [0] * row.count(0) ; sum(chunks(row, 2)[::-1], [])""",
    "set": """held ; {at} ; held ; <set> | <set> ; <set> - {<cell>} ; <set> ^ <set> ; <set> & <set> ; set(board.rows[0])
        set(c for c in <set> if c.x != <int>) ; set(marks.find_all(1)) ; <set>.union([at])""",
    "letter": "'a' ; word[<index>] ; 'ab'[k] ; 'c'",
}
_ASSIGNMENTS = [
    *("n: (<int>) % 3", "row: (<list>)", "row[<index>]: (<int>) % 3", "at: (<cell>)", "held: (<set>) & set(board)"),
    *("marks[<cell>]: (<int>) % 2", "marks[c] for c in <set>: k", "word: word[1:] + word[0]", "word[k]: (<letter>)"),
    *("stock[<letter>]: (<int>) % 2", "n: n + 1 if n < 3 else 0", "row: row[:2] if n == 2 else row"),
    *("few: sorted((v + 1) % 4 if v == <int> else v for v in few)", "few: sorted(set(few) ^ {(<int>) % 4})"),
]


def _filled(rng, template, depth):
    def hole(match):
        choices = [each.strip() for each in re.split(r" ; |\n", _GRAMMAR[match[1]])]
        return f"({_filled(rng, rng.choice([each for each in choices if depth or '<' not in each]), depth - 1)})"

    return re.sub(r"<([a-z]+)>", hole, template) if depth >= 0 else template


def anything(rng):
    def block(template):
        return f">-\n          {_filled(rng, template, rng.choice([1, 1, 2]))}"

    moves, changing = [], rng.sample(_ASSIGNMENTS, 4)
    for number in range(3):
        moves += [f"  move{number}:", "    for: k in range(2)", f"    if: {block('k or <bool>')}", "    then:"]
        for target, value in dict(each.split(": ", 1) for each in rng.sample(changing, 1 + number % 2)).items():
            moves += [f"      ? {block(target)}\n      : {block(value)}"]
    lines = "\n".join(moves)
    estimate = f"\nestimate: {block('0 * <int>')}" * (rng.random() < 0.3)
    return f"""
let:
  board: square(['ab', 'cd'])
  blank: square([[0, 0], [0, 0]])
  k: 1
  level: n + row[0]
  twice(v): 2 * v + n
state:
  n: 0
  row: [0, 1, 2]
  few: [0, 1, 2]
  at: board.cell(0, 1)
  held: set(board.cells[:2])
  marks: square([[1, 0], [0, 0]])
  word: ('abc')
  stock: dict(a=0, b=1)
moves:
{lines}
goal: {block("<bool> and <bool> and n != 0")}{estimate}"""


KINDS = [permutations, permutations, turning, tiles, pegs, lights, boxes, blocks, disks]


def random_puzzle(seed, kind=None):
    return (kind or KINDS[seed % len(KINDS)])(random.Random(seed)) + QUERIES
