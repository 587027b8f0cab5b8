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
# The rest of the table of operations.
MORE = {
    "int": """
        +<int> ; len(<word>) ; <word>.count(<text>) ; <word>.count(<word>, <int>) ; <word>.find(<word>, <int>, <int>)
        <word>.rfind(<word>) ; (<word> + 'a').index('a') ; ('a' + <word>).rindex('a', 0, <maybe int>) ; int(str(<int>))
        int(str(<int> % 7)[0]) ; int('1' + str(<int> % 2), 2) ; int() ; (<int>).bit_length() ; prod(<ints>)
        pow(<int>, <index>) ; pow(<int>, <int> % 99, <step>) ; pow(7 * <int> + 3, -1, 7) ; pow(<int>, 99 ** 9, 98 ** 9)
        prod(<bag>, start=<int>) ; gcd(<int>, <int>) ; lcm(<int>, <int>) ; gcd(*<ints>) ; lcm(<int>, *<ints>)
        reduce(lambda a, b: a * 2 - b, <ints>, <int>) ; reduce(max, [<int>, *<ints>]) ; reduce(plus, <ints>, 0)
        <cell>[<int> % 2] ; len(<cell>) ; len(<board>) ; <board>.width ; <board>.height ; len(<dict>) ; len(<pair>)
        <dict>.get(<mixed>, 0) ; counter(<word>).get(<text>, 0) ; <pair>[1] ; <cell>.count(1) ; len(lexicon)
        <ints>.index(<int>, <int>) if false else [0, *<ints>, 5].index(5, 1, 99) ; sum(<cell>) ; sum(<bag>, <int>)
        max(<int>, <int>, <int>) ; min(*<ints>, 1, 2) ; max([<int>, *<ints>], key=abs) ; ground.distance(<cell>, <pair>)
        <arrow>.distance(<arrow>) ; <arrow>.difference(<arrow>) ; applied(twice, <int>) ; applied(abs, <int>)
        plus(b=<int>, a=<int>) ; plus(*<pair>) ; plus(*[<int>, *<ints>, 0][:2])
        <die>.bottom + <die>.north * <die>.south
        <die>.east - <die>.west ; board.distances(at, <cells>).get(<cell>, -1) ; len(board.components(<set>))
        sum(a * len(b) for a, *b in [[<int>, *<ints>]]) ; sum(a - c for (a, b), c in product([<pair>], <ints>))
        sum(abs(i - v) * <index> for i, v in enumerate(<ints>) if v) ; sum(row[i] * i for i in range(<index>))
        sum(marks[c] * 99 ** 4 - c.y for c in marks) ; sum(v * v for i, v in enumerate([70, -1, *row]))
        sum(v for v in [<bool>, <int>]) ; len([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, <int>]) ; <maybe int> or 0
    """,
    "bool": """
        <mixed> == <mixed> ; <mixed> != <mixed> ; <mixed> is true ; <mixed> is not None ; <mixed> in <mixeds>
        <mixed> in <heap> ; <mixed> not in <mixeds> ; <mixed> not in <dict> ; <heap> == <heap> ; <mixeds> == <mixeds>
        <word> in <word> ; <word> not in <word> ; <text> not in <word> ; <word> <= <word> ; <word> > <text>
        <bool> & <bool> ; <bool> | <bool> ; <bool> ^ <bool> ; <dict> == <dict> ; <board> == <board> ; <set> >= <set>
        <pair> not in board ; <pair> in ground ; <cell> not in ground ; <int> in <cell> ; <int> not in <cell>
        <int> not in (<int>, <text>) ; <pair> in <set> ; <cell> in {<pair>, <pair>} ; <word> in lexicon ; not <word>
        <word> not in lexicon ; lexicon.has_prefix(<word>) ; lexicon.score(<word>) > 0 ; 'a' in phrase
        <word>.startswith(<word>) ; <word>.endswith(<word>) ; <word>.startswith(('a', 'b'))
        <word>.endswith('a', 1) ; <word>.isalpha() ; <word>.isdigit() ; <word>.islower() ; <word>.isupper()
        <word>.isalnum() ; <word>.isspace() ; <word>.isascii() ; <word>.isdecimal() ; <word>.isidentifier()
        <word>.isnumeric() ; <word>.isprintable() ; <word>.istitle() ; <bag>.issubset(<ints>) ; <bag>.issuperset(<ints>)
        <bag>.issubset(<bag>) ; <heap>.issuperset(<bag>) ; <bag>.isdisjoint(<bag>) ; <heap>.isdisjoint(<heap>)
        <die>.equivalent(<die>) ; <arrow>.equivalent(<arrow>) ; <arrow> == <arrow> ; all(<ints>) ; any(<mixeds>[:0])
        folds([<word>]) ; <int> not in range(<int>, -3, -2) ; <int> in range(<int>) ; <ints> < <ints> ; <pair> < <ints>
        <stride> == <stride> ; all_different(<mixeds> * 2) ; all_different(range(<int> % 30)) ; <dir> == <word>
        <dict>.keys() == <dict>.keys() ; <cell> not in <set> | <set> ; <cell> in <set> | <set> | <set> ; not <dict>
        board.connected(<set>) ; connected(<ints>, zip(<ints>, <ints>)) ; one_loop(zip(<ints>, <ints>))
        one_loop([*<board>.sides(<pair>), *board.sides(at)[:<int>]]) ; connected(<cells>, board.links[<int>:])
    """,
    "word": """
        <word> + <word> ; <text> + <word> ; <word> * (<int> % 3) ; <index> * <text> ; <word>[<int>:] ; <word>[::-1]
        <word>[<maybe int>:<maybe int>:<step>] ; str(<int>) ; str(<bool>) ; str(<maybe>) ; str(<mixed>) ; str(<dir>)
        str(<heap>) ; str() ; str(<text>) ; f'{n}:{colour}' ; f'{n:03}{colour!r}' ; <word>.lower() ; <word>.upper()
        <word>.swapcase() ; <word>.title() ; <word>.capitalize() ; <word>.casefold() ; <word>.strip()
        <word>.strip(<word>) ; <word>.lstrip() ; <word>.lstrip(<text>) ; <word>.rstrip() ; <word>.rstrip(<word>)
        <word>.removeprefix(<word>) ; <word>.removesuffix(<text>) ; <word>.replace(<word>, <word>) ; <word>.zfill(4)
        <word>.replace(<text>, <word>, <int>) ; <word>.join(<words>) ; <word>.join(<word>) ; ''.join(sorted(<word>))
        <word>.ljust(<int>) ; <word>.rjust(<int> % 9, <text>) ; <word>.center(7, '*') ; <word>.expandtabs()
        <dir>.short
        <word>.translate({97: 'xy'}) ; <word>.partition('a')[2] ; <word>.rpartition('a')[0] ; <dir> + <word>[:0]
        max(<words>, key=len, default='') ; min(<words>, default=<word>) ; str.upper(<word>) ; str.lower(<text>)
    """,
    "text": """
        chr(97 + <int> % 3) ; (<word> + 'b')[<int> % 1 - 1] ; <text>.upper() ; <text>.swapcase() ; 'a'.upper()
        min(<word> + 'b')
    """,
    "words": """
        <word>.split() ; <word>.split('a') ; <word>.split(None, 1) ; <word>.rsplit('a', 1) ; <word>.splitlines()
        chunks(<word>, <index> + 1) ; sorted(<words>, key=str.lower) ; sorted(set(<words>)) ; [<word>, <text>]
        accumulate(<words>) ; lexicon.matching('_b') ; <words>.copy() ; sorted(<words>, reverse=<bool>)
    """,
    "ints": """
        <ints> * (<int> % 3) ; 2 * <pair> ; list(<cell>) ; <cell>[:<int>] ; <die>.faces ; <dict>.values() ; list()
        accumulate(<ints>) ; accumulate(<ints>, lambda a, b: a - b, initial=<maybe int>) ; accumulate(<ints>, plus)
        sum(<table>, []) ; counter(<ints>).keys() ; [a + b + c for a, b, c in zip(<ints>, <ints>, <bag>)]
        sorted(set(range(<int> % 40, -9, -3)) | <bag>) ; sorted(range(<int> % 30), key=lambda v: v * 7 % 5)
        run_lengths(<ints>) ; <board>.borders[<int> % 4][1] ; <board>.sides(<cell>)[<int> % 4][0]
    """,
    "table": """
        chunks(<ints>, 2) ; zip(*<table>) ; product(<ints>[:2], repeat=2) ; product(*<table>[:2]) ; [<ints>, <ints>]
        permutations(<ints>[:4]) ; permutations(<ints>[:4], <index>) ; combinations(<ints>[:5], <index> + <index>)
        enumerate(<ints>, <int>) ; sorted(<table>) ; list(set(<table>)) ; zip(<ints>, <ints>, <ints>, <ints>)
    """,
    "cell": """
        <cell> + (<int>, <int>) ; <cell> - <stride> ; <cell> + <stride> ; <cell> + 'e' ; <cell> + <dir>.short
        board.cell(*<pair>) ; ground.cell(<int>, <int>) ; blank.padded(1).padded(2).cells[<int> % 9] ; <cell>.copy()
        square(['ab', '.a']).find(<text>) if false else square(['ab', '..']).find('b')
    """,
    "cells": """
        board.ray(<pair>, <dir> * 2) ; square(['...'] * 3).ray(<cell>, (1, <int>)) ; ground.neighbors(<cell>)
        <board>.columns[0] ; <board>.cells ; list(<board>) ; sum(board.components(<cells>), [])
        sum(board.runs(board), [])
        around(<cell>) ; list(board.distances(<set>, board)) ; [at + d for d in ground.directions]
        board.region(<cell>, <set>) ; sum(<board>.blocks(<index> + 1, 2), []) ; <board>.around(<pair>)
        sum(<board>.links, []) ; board.ray(at, <dir>, within=<set>) ; board.ray(at, <stride>, board)
        square(['...'] * 3).ray(<cell>, (1, <int>), [(1, 1), (2, 2)])
    """,
    "board": """
        square([<word> + 'a', 'ab'], fill='.') ; square('ab\\nb.\\n') ; square('ab\\nb', fill=<text>)
        square('ab\\nb', fill='.')
        <board>.padded(<mixed>)
        square(width=<index> + 1, height=2, fill=<mixed>) ; square(width=2, height=1) ; square([<pair>, <pair>])
        square(cells=<set> | {at}, fill=<int>) ; square(cells={at: <int>}) ; hexagon(<index> + 1, <int>)
        hexagonal(['ab', '..'], 'even_row') ; hexagonal('a\\nb', 'odd_column') ; hexagonal([<pair>], 'axial')
        hexagonal([[0], <ints>], 'odd_row', fill=None) ; hexagonal('a\\nbb', 'odd_row', fill='.')
        square(['ab.']).transposed
        hexagonal(layout='axial', width=2, height=2, fill=<text>) ; hexagonal(layout='axial', cells={at: <word>})
        hexagonal(layout='odd_row', cells=[<pair>, <pair>]) ; square(cells=[(0, 0), (2, 1), <pair>]).transposed
    """,
    "set": "<set>.intersection(<cells>) ; <set>.difference(<cells>, <set>) ; <set>.copy() ; set.union(<set>, <set>)",
    "bag": """
        <bag>.symmetric_difference(<ints>) ; <bag>.intersection(<bag>) ; <bag>.union(*<table>) ; set(<bag>) ; set()
        {v * v % 23 for v in range(<int> % 20)} - <bag> ; {*<ints>, <int>}
    """,
    "heap": """
        set(<mixeds>) ; <heap> | <heap> ; <heap> & <heap> ; <heap> - <heap> ; <heap> ^ <heap> ; <heap> | {<mixed>}
    """,
    "mixed": """
        <int> ; <bool> ; <word> ; <cell> ; <pair> ; <dir> ; <maybe> ; <bag> ; <die> ; <mixed> if <bool> else <mixed>
        <bool> and <int> ; <ints> or <word> ; [<mixed>, *<mixeds>][<int> % 1] ; next(<mixeds>, None) ; <dict>
        <die>.orientation(<int>, 2) ; pattern(<text>) ; hexagonal(['ab'], 'odd_row').layout
        fold(['a...', 'bcde', 'f...'])[<dir4>] ; fold([[1, 0, 0, 0], [2, 3, 4, 5], [6, 0, 0, 0]], 0).top
    """,
    "mixeds": "[<mixed>, <mixed>] ; <mixeds> + [<mixed>] ; list(<heap>) ; reversed(<mixeds>) ; list(<dict>)",
    "dict": """
        {<mixed>: <int>, <mixed>: <int>} ; <dict> | <dict> ; {**<dict>, 'p': <int>} ; dict(zip(<mixeds>, <ints>))
        dict(<dict>, q=<int>) ; dict.fromkeys(<ints>, 1) ; <dict>.copy() ; {v % 13: v for v in range(<int> % 30)}
        dict()
        counter(<mixeds>) ; dict(<dict>.items())
    """,
    "die": """
        <die>.roll_north().roll_east() ; <die>.roll_south().roll_west() ; <die>.rotate_counterclockwise() ; die()
        <die>.run('NER') ; <die>.canonical() ; <die>.orientations()[<int> % 24] ; <die>.replace(top=<int>, west=0)
        die(<int>, 1, 2, 3, 4, 5) ; <die>.roll('n')
    """,
    "arrow": """
        <arrow>.roll(<dir4>) ; <arrow>.roll_north().roll_south().roll_east().roll_west() ; <arrow>.canonical()
        <arrow>.rotate_clockwise().rotate_counterclockwise().run('NE') ; <arrow>.orientations()[<index>]
        arrow_die(['^...', '<^>v', '>...']) ; next({<arrow>, <arrow>})
    """,
    "dir": "-<dir> ; direction(<dir>.short) ; <dir4>.rotated('R')",
    "dir4": "<arrow>.arrow(top) ; <arrow>.arrows[1]",
    "stride": "<dir> * <int> ; <stride> * <int> ; <index> * <stride> ; -<stride>",
    "pair": "(<int>, <int>) ; divmod(<int>, 3)",
    "maybe int": "<int> if <bool> else None",
    "drawing": "<word> ; '#/' + <word>",
    "spots": """
        placements(<drawing>, <board>) ; placements([<word>, '# #'], <board>, <bool>, flips=<bool>)
        placements(<cells>[:2], board, turns=<bool>) ; canonical(placements('##', board)[:<int>], board, <bool>)
        [canonical(<set> & set(board), board), canonical({c: c.x % 2 for c in <board>.cells[:2]}, <board>)]
        placements(<drawing>, cubes(2, <index>, 3), flips=<maybe int>) ; [cubes(<drawing>), cubes([<word>, '', '#'])]
    """,
}
GRAMMAR = {kind: f"{GRAMMAR.get(kind, '')}\n{MORE.get(kind, '')}" for kind in GRAMMAR | MORE}
LEAVES = {
    "word": "phrase ; phrase ; 'ab' ; '' ; ' a B1 ' ; 'north'",
    "words": "['b', 'Ab', 'a']",
    "table": "[row, [2, 0]]",
    "board": "board ; marks",
    "heap": "{1, 'a', at} ; {true, (0, 0), north}",
    "mixed": "1 ; true ; 0 ; false ; 'a' ; 'north' ; north ; at ; (0, 0) ; None ; token",
    "mixeds": "[1, true, 'a'] ; [at, (0, 0), None]",
    "dict": "stock ; price ; {1: 2}",
    "arrow": "arrows",
    "stride": "2 * east",
    "pair": "(0, 1) ; (n, 0)",
    "maybe int": "None ; 1",
    "spots": "board.links",
    "drawing": "'##/#.' ; '# #/ #' ; ' # . / # #' ; '## | .#/.#' ; '#\\n\\n#' ; '  # . #\\n  # # #\\n' ; '#   #/  #'",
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
    "boxes": (
        "{board.cells[2]}",
        ["boxes: <set> & set(board.cells[:5])", "boxes: boxes - {<cell>} | {at} if <bool> else boxes"],
    ),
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
    "phrase": ("'ab'", ["phrase: <word>[:3]", "phrase: (phrase + 'a')[-2:]"]),
    "token": ("1", ["token: <mixed>", "token: true if token is not true else 1"]),
    "notes": ("dict([((0, 0), 0)])", ["notes[<cell>]: 1", "notes: {at: 0}", "notes: <dict>"]),
    "arrows": ("arrow_die(['^...', '^^^^', '^...'])", ["arrows: <arrow>"]),
    "dice": ("BOARD, fill=die())", ["dice[board.cells[0]]: dice[at].roll(<dir4>)"]),
}
HELPERS = [
    "plus(a, b): a + b",
    "applied(f, v): f(v)",
    "ground: plane()",
    "around(c): ([e for e in board.neighbors(c) if board[e] != board[c]])",
    "lexicon: word_list(['ab', 'north'])",
]
BOARDS = ["square(", *(f"hexagonal(layout='{name}', " for name in ("odd_row", "even_column", "axial"))]


_OTHER_GRIDS = re.compile(r"square\(|hexagon|ground|padded|transposed")


class Chance(random.Random):
    """Most rulebooks have one grid, and are built in another way for it."""

    def __init__(self, seed):
        super().__init__(seed)
        self.has_one_grid = seed % 3 > 0

    def allowed(self, texts):
        return [each for each in texts if not (self.has_one_grid and _OTHER_GRIDS.search(each))]


def choices(text):
    return [choice.strip() for choice in re.split(r" ; |\n", text) if choice.strip()]


def filled(rng, template, depth, local):
    name = f"v{len(local)}"

    def hole(match):
        kind, _, bound = match[1].partition(":")
        return f"({_expression(rng, kind, depth - 1, [*local, (name, bound)] if bound else local)})"

    return re.sub(r"<([a-z][a-z4: ]*[a-z4])>", hole, template.replace("@", name))


def _expression(rng, kind, depth, local):
    if depth > 0 and rng.random() < 0.75:
        return filled(rng, rng.choice(rng.allowed(choices(GRAMMAR[kind])) or choices(LEAVES[kind])), depth, local)
    return rng.choice(choices(LEAVES[kind]) + [name for name, bound in local if bound == kind] * 4)


def random_rulebook(seed):
    """YAML text. Its rules may well be faulty: then both engines must report the same fault."""
    rng = Chance(seed)

    def block(template, local=(), depth=3):
        return f">-\n          {filled(rng, template, depth, list(local))}"

    make = BOARDS[0] if seed % 3 == 1 else rng.choice(BOARDS)
    rows = ["".join(rng.choices("..ab", k=3)) for _ in range(rng.choice([2, 3]))]
    shape = rng.choice(
        ["whole", "whole.padded('.')", f"{make}cells=dict((c, whole[c]) for c in whole if c != (1, 1)))"]
    )
    size = f"width=3, height={len(rows)}" if rng.has_one_grid else "cells=board.cells"
    several = ["n: {starts: range(2)}", "n: 0", "n: 0", "n:\n    start: 0\n    in: range(-3, 4)"]
    moves, changing = [], rng.sample(sorted(STATE), 4)
    for index in range(rng.randint(2, 3)):
        kind, source = rng.choice(
            [("dir", "board.directions"), ("cell", "<cells>"), ("int", "<ints>"), ("cell", "<set>")]
        )
        local = [("x", kind)]
        lines = [f"  move{index}:", f"    for: {block('x in ' + source, depth=2)}"]
        lines += [f"    if: {block('n == 1 or <bool>', local)}", "    then:"]
        for name in rng.sample(changing, 2):
            target, _, value = rng.choice(STATE[name][1]).partition(": ")
            lines.append(f"      ? {block(target, local, 2)}\n      : {block(value, local)}")
        moves += lines + [f"    cost: {block('<int> % 3', local, 2)}"] * (seed // 2 % 2)
    # Two ways to one state, the dearer first, which also keep the search going.
    moves += [
        "  tick:",
        "    for: k in (3, 1, 2)",
        "    then: {n: (n + k % 2 + 1) % 4}",
        *["    cost: k"] * (seed // 2 % 2),
    ]
    changed = " and ".join(f"{name} != ({STATE[name][0]})" for name in changing[:2]).replace("BOARD", make + size)
    counted = rng.choice(["<int>", "<cell>", "<ints>", "<bool>", "<text>", "<set>", "(<int>, <cell>)", "<mixed>"])
    return "\n".join(
        [
            "let:",
            f"  whole: {make}rows={rows})",
            f"  board: {'whole' if rng.has_one_grid else shape}",
            f"  blank: {make}{size}, fill=0)",
            "  price: >-\n    {'a': 1, 'b': 2, '.': 0, '#': 3}",
            "  twice(v): 2 * v + n",
            *(f"  {each}" for each in rng.allowed(HELPERS)),
            "  level: n + marks[at]",
            "  near: set(c for c in board.neighbors(at) if board[c] != 'b')",
            "state:",
            *(
                f"  {name}: ({start.replace('BOARD', make + size)})"
                for name, (start, _) in STATE.items()
                if name != "n"
            ),
            f"  {rng.choice(several)}",
            "moves:",
            *moves,
            f"goal: {block(f'n == 3 and (<bool> or {changed})')}",
            "queries:",
            "  route: {find: shortest, within: 5}",
            f"  guided:\n    find: shortest\n    within: 5\n    estimate: {block('<int> % 2 * (n < 3)', depth=1)}",
            f"  earliest: {{find: shortest, within: 5, first: {rng.choice(['moves', 'labels'])}}}",
            "  routes: {find: all_shortest, within: 5}",
            "  paths: {find: walks, length: 3}",
            "  run: {find: simulate, steps: 9}",
            "  near_states: {find: reachable, within: 4}",
            "  kinds:\n    find: reachable\n    within: 2",
            f"    distinct: {block(counted, depth=4)}",
            "",
        ]
    )
