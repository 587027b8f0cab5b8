title: How many different dice are there?
about: >-
  Number or paint the faces of a cube in every way, and count as one those that are rotations of
  each other.
let:
  numbered: set(die(*faces).canonical() for faces in permutations(range(1, 7)))
queries:
  numberings: {value: len(numbered)}
  opposites_add_to_seven:
    value: sum(d.top + d.bottom == d.north + d.south == 7 for d in numbered)
  paintings:
    for: colors in [1, 2, 3]
    value: len(set(die(*faces).canonical() for faces in product(range(colors), repeat=6)))
# All these counts are well known; an independent calculation agrees.
expect:
  numberings: 30
  opposites_add_to_seven: 2  # a left-handed die and a right-handed one
  paintings: [1, 10, 57]
