title: Sokoban
about: >-
  Push every box onto a target, in the fewest steps. The map has the usual signs: # wall, @ keeper,
  $ box, . target, * box on a target, + keeper on a target. A push is labelled in capitals.
needs:
  map: {type: rows, format: sokoban, empty: ' ', signs: ('#@$.*+')}
notation: lurd
checks:
  signs:
    of: map
    signs: ('#@+$*. -_')
    within: board.distances(holding('@+'), floor)  # an ornament outside the walls does no harm
    message: >-
      'the signs are # wall, @ keeper, $ box, . target, * box on a target, '
      '+ keeper on a target, and space for floor'
  one_keeper:
    of: map
    that: len(board.find_all('@') + board.find_all('+')) == 1
    at: next((board.find_all('@') + board.find_all('+'))[1:], None)
    message:
      keepers: board.find_all('@') + board.find_all('+')
      return: f"a level has one keeper, '@' or '+', and this has {len(keepers)}"
  boxes:
    that: len(board.find_all('$')) == len(board.find_all('.') + board.find_all('+'))
    message: >-
      ('more' if len(holding('$*')) > len(targets) else 'fewer')
      + f" boxes than targets: the level has {len(holding('$*'))} and {len(targets)}"
    warn: true
let:
  board: square(map, fill=' ')
  holding(signs): set(c for c in board.cells if board[c] in signs)
  floor: set(board.cells) - holding('#')
  targets: holding('.*+')
  is_corner(c): >-
    any(c + d not in floor and c + d.rotated('R') not in floor for d in board.directions)
  safe: targets | set(c for c in floor if not is_corner(c))  # a box never leaves a corner
state:
  keeper: board.find('+' if holding('+') else '@')
  boxes: holding('$*')
moves:
  walk:
    for: d in board.directions
    if: keeper + d in floor and keeper + d not in boxes
    then:
      keeper: keeper + d
    label: d.short.lower()
  push:
    for: d in board.directions
    let:
      box: keeper + d
    if: box in boxes and box + d in floor and box + d not in boxes
    then:
      keeper: box
      boxes: boxes - {box} | {box + d}
    label: d.short
    says: The keeper pushes one box at a time, and cannot pull.
goal:
  that: boxes <= targets
  says: Push every box onto a target.
estimate: >-
  sum(board.distances(targets, floor).get(box, 0) for box in boxes) if boxes <= safe else null
show:
  marks: dict.fromkeys(holding('@$'), ' ') | dict.fromkeys(targets, '.')
  legend:
    .: {name: target, color: yellow, symbol: ◎}
    keeper: {shape: circle, symbol: '@'}
    boxes: {name: box, shape: square, symbol: $}
queries:
  route: {find: shortest}
