title: A maze with no walls
about: >-
  The die may roll onto a number only while it shows that number on top. Stars, S and G take any
  face.
given:
  map: |
    S16*5*
    6**3**
    **14*5
    2*2**4
    26226*
    36615G
let:
  board: square(map)
state:
  at: board.find('S')
  cube: die()
moves:
  roll:
    for: d in board.directions
    if: board[at + d] in 'SG*' or board[at + d] == str(cube.top)
    then:
      at: at + d
      cube: cube.roll(d)
    label: d.short
goal:
  that: board[at] == 'G'
  says: Roll the die to G.
queries:
  route: {find: shortest}
  routes: {find: all_shortest}
# From an independent calculation.
expect:
  route: {cost: 26}
  routes: {unique: true}
