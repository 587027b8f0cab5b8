title: Variant sudoku
about: >-
  Each row, column and region holds every digit once. The digits of a cage differ, and add up to its
  total. Digits rise from the bulb of a thermometer. Those on an arrow add up to its circle. A white
  dot joins consecutive digits, and a black dot a digit and its double.
rules: sudoku
needs:
  clues:
    type: rows
    format: sudoku
    default: [........., ........., ........., ........., ........., ........., .........,
              ........., .........]
    about: a square grid of given digits, with `.` or 0 for an empty cell
    blank: '.'
    layout: '0'
    signs: numbers
    square: true
  regions:
    type: rows
    default: null
    about: for a jigsaw, the letter of its region in each cell
    edit: rooms
  cages:
    type: map
    default: {}
    about: 'totals by their cells, as `{r1c1 r1c2: 10}`; null for no total'
    edit: groups
  thermometers:
    type: list
    default: []
    about: each from its bulb, as `r1c1 r1c2 r2c3`
    edit: lines
  arrows: {type: list, default: [], about: 'each from its circle, as `r1c1 r1c2 r2c3`', edit: lines}
  white_dots:
    type: list
    default: []
    about: each between two cells, as `r1c1 r1c2`
    edit: pairs
  black_dots: {type: list, default: [], about: 'likewise', edit: pairs}
  diagonals: {type: bool, default: false, about: 'whether each long diagonal has every digit once'}
  knights: {type: bool, default: false, about: "whether cells a knight's move apart differ"}
checks:
  signs:
    of: clues
    signs: ([*choices, *[sign.lower() for sign in choices], ' '])
    message: f'write a clue from 1 to {size}, or `.` for an empty cell'
  jigsaw:
    of: regions
    that: sorted(sum(areas, [])) == sorted(board.cells) and all(len(area) == size for area in areas)
    message: f'`regions` must cut the grid into {size} connected regions of {size} cells'
  totals:
    of: cages
    that: all(str(total).isdecimal() or not has_total(cage) for cage, total in cages.items())
    message: ('the total of a cage is a number, or null for none')
  lines:
    that: not gaps
    message: f'`{gaps[0]}` must be two or more cells, each touching the one before'
  dots:
    that: not strays
    message: f'a dot is between two cells that share a side, and not at `{strays[0]}`'
let:
  named: >-
    {f'r{c.y + 1}c{c.x + 1}': c for c in board.cells}
  names(text): (''.join(sign if sign.isalnum() else ' ' for sign in str(text).lower()).split())
  cells(text): >-
    [named[name] for name in names(text)]
    if names(text) and set(names(text)) <= set(named) and all_different(names(text))
    else error(f'`{text}` must name different cells, from r1c1 to r{size}c{size}')
  has_total(cage): cages[cage] not in (None, '?')
  steps(text): zip(cells(text), cells(text)[1:])
  gaps: >-
    [line for line in thermometers + arrows
     if not steps(line) or any(b not in board.around(a) for a, b in steps(line))]
  strays: >-
    [dot for dot in white_dots + black_dots if [board.distance(a, b) for a, b in steps(dot)] != [1]]
  areas: box_cells if regions is None else square(clue_rows(regions)).rooms
  crossing: >-
    [[board.cell(x, n) for n, x in enumerate(xs)] for xs in (range(size), reversed(range(size)))
     if diagonals]
constraints:
  boxes:
    for: area in areas
    that: all_different(digit[c] for c in area)
    says: the region of {area[0]} has each number once
  cage_repeats:
    for: cage in cages
    that: all_different(digit[c] for c in cells(cage))
    says: no digit repeats in the cage {cage}
  cage_sums:
    for: cage, n in cages.items() if has_total(cage)
    that: sum(digit[c] for c in cells(cage)) == int(n)
    says: the cage {cage} adds up to {n}
  rising:
    for: line in thermometers
    that: all(digit[a] < digit[b] for a, b in steps(line))
    says: digits rise along the thermometer from {cells(line)[0]}
  arrow_sums:
    for: line in arrows
    that: digit[cells(line)[0]] == sum(digit[b] for _, b in steps(line))
    says: the arrow from {cells(line)[0]} adds up to its circle
  consecutive:
    for: dot in white_dots for a, b in steps(dot)
    that: abs(digit[a] - digit[b]) == 1
    says: the white dot makes {a} and {b} differ by 1
  doubles:
    for: dot in black_dots for a, b in steps(dot)
    that: digit[a] == 2 * digit[b] or digit[b] == 2 * digit[a]
    says: the black dot makes one of {a} and {b} twice the other
  long_diagonals:
    for: line in crossing
    that: all_different(digit[c] for c in line)
    says: the diagonal {line} has each number once
  knights_move:
    for: >-
      c in board.cells if knights for jump in [(1, 2), (2, 1), (-1, 2), (-2, 1)] if c + jump in
      board
    that: digit[c] != digit[c + jump]
    says: cells a knight's move apart differ
show:
  regions: areas
  shade: >-
    {c: '#e6eefa' for line in crossing for c in line}
  cages: >-
    {cells(cage): str(total) if has_total(cage) else '' for cage, total in cages.items()}
  thermometers: ([cells(line) for line in thermometers])
  arrows: ([cells(line) for line in arrows])
  circles: ([cells(line)[0] for line in arrows])
  dots: >-
    {cells(dot): 'white' for dot in white_dots} | {cells(dot): 'black' for dot in black_dots}
