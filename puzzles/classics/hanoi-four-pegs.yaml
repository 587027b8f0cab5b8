title: The Reve's puzzle
about: >-
  A fourth peg cuts the Tower of Hanoi with six discs from 63 moves to 17, and there is no longer
  just one way.
rules: hanoi.yaml
given:
  discs: 6
  pegs: 4
# The 17 moves are well known. The counts are from an independent calculation.
expect:
  plans: {cost: 17, count: 18}
  everything: {count: 4096}
