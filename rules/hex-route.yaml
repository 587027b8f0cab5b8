title: The cheapest route across hexagons
about: >-
  Walk from S to G. Entering a cell costs its terrain's effort, and terrain with no effort is
  impassable.
needs:
  map: {type: rows, format: hexagons}
  layout: {type: text, default: odd_row, about: which rows or columns sit half a cell further on}
  effort:
    type: map
    default: {.: 1, f: 2, h: 4}
    about: the cost of entering each terrain; S and G cost 1 unless they are listed
checks:
  signs:
    of: map
    signs: ([*price, '#', '~'])
    message: ("it has no `effort`, so it is impassable; to say so, write '#' or '~'")
    warn: true
  goal:
    of: map
    that: len(board.find_all('G')) > 0
    message: ('the map has no G, so there is no route')
    warn: true
let:
  board: hexagonal(map, layout)
  price: dict(S=1, G=1) | dict((str(terrain), n) for terrain, n in effort.items())
state:
  at: board.find('S')
moves:
  walk:
    for: d in board.directions
    if: board[at + d] in price
    then:
      at: at + d
    cost: price[board[at + d]]
    label: d.short
    says: >-
      A step costs {', '.join(str(n) + ' onto ' + ('a blank cell' if sign == '.' else sign)
      for sign, n in price.items() if board.find_all(sign))}. No other cell can be entered.
goal:
  that: board[at] == 'G'
  says: Walk from S to G as cheaply as you can.
queries:
  route: {find: shortest}
