title: Pancake sorting
about: Seven flips sort any stack of six, and this one needs them all.
given:
  start: [5, 3, 6, 1, 4, 2]
state:
  stack: start
moves:
  flip:
    for: n in range(2, len(start) + 1)
    then:
      stack[i] for i in range(n): stack[n - 1 - i]
    tap: board.rows[n - 1]
    says: Choose a pancake, to turn it over together with all above it.
goal:
  that: stack == sorted(start)
  says: Stack the pancakes in order, with the smallest on top.
let:
  board: square(width=2 * max(start) - 1, height=len(start))
show:
  grid: none
  bodies: dict((n, board.rows[y][max(start) - n:max(start) + n - 1]) for y, n in enumerate(stack))
queries:
  plan: {find: shortest}
  everything: {find: reachable}
# The pancake number 7 is well known; an independent calculation agrees.
expect:
  plan: {cost: 7}
  everything: {count: 720, depth: 7}
