title: The Tower of Hanoi
about: Move the tower to the last peg, a disc at a time, and never put a disc on a smaller one.
given:
  discs: 7
  pegs: 3
state:
  peg: ([0 for _ in range(discs)])  # of each disc, the smallest first
moves:
  move:
    for: disc in range(discs) for to in range(pegs)
    if: >-
      to != peg[disc] and all(peg[smaller] != peg[disc] and peg[smaller] != to
                              for smaller in range(disc))
    then:
      peg[disc]: to
goal: all(p == pegs - 1 for p in peg)
let:
  board: square(width=pegs * (discs + 1) - 1, height=discs)
  disc_cells(disc):
    left: peg[disc] * (discs + 1) + (discs - disc - 1) // 2
    level: discs - 1 - peg[disc + 1:].count(peg[disc])
    return: ([(left + x, level) for x in range(disc + 1)])
show:
  grid: none
  outside: dict((((p * (discs + 1) + (discs - 1) // 2, discs - 1), south), p) for p in range(pegs))
  bodies: dict((disc + 1, disc_cells(disc)) for disc in range(discs))
queries:
  plans: {find: all_shortest}
  everything: {find: reachable}
# The 2^n - 1 moves and 3^n positions are well known; an independent calculation agrees.
expect:
  plans: {cost: 127, unique: true}
  everything: {count: 2187}
