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
    if: to != peg[disc] and all(peg[smaller] != peg[disc] and peg[smaller] != to for smaller in range(disc))
    then:
      peg[disc]: to
goal: all(p == pegs - 1 for p in peg)
queries:
  plans: {find: all_shortest}
  everything: {find: reachable}
# The 2^n - 1 moves and 3^n positions are well known; an independent calculation agrees.
expect:
  plans: {cost: 127, unique: true}
  everything: {count: 2187}
