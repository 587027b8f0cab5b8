title: Theseus and the Minotaur
about: >-
  Lead Theseus (T) to the gate (G). After each step or wait of his, the Minotaur (M) takes two steps
  towards him, east or west if it can and otherwise north or south. The rules are Robert Abbott's;
  the maze is new.
given:
  map: |
    +---+---+---+---+---+---+
    |                   |   |
    +   +---+---+---+   +---+
    |               |       |
    +---+---+---+   +---+---+
    |               |       |
    +   +---+---+---+---+   +
    |               | M     |
    +   +---+   +---+   +   +
    |         T   G         |
    +---+---+---+---+---+---+
let:
  board: maze(map)
  walls: maze_walls(map)
  closer(beast, man):
    open: ([d for d in (east, west, north, south) if d not in walls[beast]])
    far: board.distance(beast, man)
    return: next((beast + d for d in open if board.distance(beast + d, man) < far), beast)
state:
  theseus: board.find('T')
  minotaur: board.find('M')
moves:
  step:
    for: d in [None, *board.directions]
    if: d not in walls[theseus]
    then:
      - theseus: theseus if d is None else theseus + d
      - for: _ in range(2)
        then:
          minotaur: closer(minotaur, theseus)
    label: ('wait' if d is None else d.short)
goal: board[theseus] == 'G'
lose:
  caught:
    if: minotaur == theseus
    message: ('the Minotaur has caught Theseus')
show:
  marks: dict.fromkeys([board.find('T'), board.find('M')], '.')
  legend:
    theseus: {name: Theseus, symbol: T}
    minotaur: {name: the Minotaur, symbol: M, color: '#b3263a'}
queries:
  route: {find: shortest}
# A separate breadth-first search agrees.
expect:
  route: {cost: 37}
