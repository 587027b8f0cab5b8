rules: akari
given:
  grid: |
    .#.#.
    .##..
    1#.#2
    ..##.
    .1.#.
