title: Frogs and toads
about: >-
  Frogs go only right and toads only left, by a step or by a hop over one of the other kind, until
  they have changed ends.
given:
  start: FFF_TTT
let:
  board: square(start)
  heading: dict(F=east, T=west)
state:
  pads: board
  gap: board.find('_')
moves:
  go:
    for: animal in 'FT' for length in [1, 2]
    let:
      behind: heading[animal].opposite
    if: pads[gap + length * behind] == animal and (length == 1 or pads[gap + behind] != animal)
    then:
      pads[gap]: animal
      pads[gap + length * behind]: ('_')
      gap: gap + length * behind
    label: animal + (' steps' if length == 1 else ' hops')
goal:
  that: pads == square(start[::-1])
  says: Bring the frogs (F) to the right end, and the toads (T) to the left.
queries:
  plans: {find: all_shortest}
# The n(n + 2) moves are well known; an independent calculation agrees.
expect:
  plans: {cost: 15, count: 2}  # one is the mirror image of the other
