title: Efron's dice
about: |-
  Whichever of these four dice you pick, another beats it two times in three.
  A has 4 4 4 4 0 0.
  B has 3 3 3 3 3 3.
  C has 6 6 2 2 2 2.
  D has 5 5 5 1 1 1.
  In how many of 36 throws does A beat B, B beat C, C beat D, and D beat A?
given:
  faces:
    A: [4, 4, 4, 4, 0, 0]
    B: [3, 3, 3, 3, 3, 3]
    C: [6, 6, 2, 2, 2, 2]
    D: [5, 5, 5, 1, 1, 1]
let:
  wins(one, other): sum(a > b for a, b in product(faces[one], faces[other]))
queries:
  wins_in_36:
    for: one, other in ['AB', 'BC', 'CD', 'DA']
    value: wins(one, other)
# The odds of 2 in 3 are well known; an independent calculation agrees.
expect:
  wins_in_36: [24, 24, 24, 24]
