title: Advent of Code 2022, day 17, Pyroclastic Flow
about: >-
  The height of a pile of a million million rocks, which jets push as they fall. A row is a bit
  mask with a wall at each end. Only the top 80 rows are kept, so that the state comes round again.
judge:
  url: https://adventofcode.com/2022/day/17
  read: {jets: word}
  print: run.score
let:
  shapes:  # from the bottom row up
    - [0b000111100]
    - [0b000010000, 0b000111000, 0b000010000]
    - [0b000111000, 0b000001000, 0b000001000]
    - [0b000100000, 0b000100000, 0b000100000, 0b000100000]
    - [0b000110000, 0b000110000]
  empty: 0b100000001
  depth: 80
  fits(rock, y): y >= 0 and not any(row & well[y + i] for i, row in enumerate(rock))
state:
  well: ([0b111111111] * depth + [empty] * 7)
  shape: 0
  jet: 0
moves:
  drop:
    let: {rock: "shapes[shape]", y: depth + 4}
    then:
      - while: fits(rock, y - 1)
        let:
          pushed: [row << 1 if jets[jet] == '<' else row >> 1 for row in rock]
        then:
          y: y - 1
          rock: pushed if fits(pushed, y - 1) else rock
          jet: (jet + 1) % len(jets)
      - well[y + i] for i, row in enumerate(rock): well[y + i] | row
      - let:
          growth: max(0, y + len(rock) - depth)
        then:
          well: well[growth:] + [empty] * growth
          shape: (shape + 1) % 5
        score: growth
queries:
  run: {find: simulate, steps: 10 ** 12}
