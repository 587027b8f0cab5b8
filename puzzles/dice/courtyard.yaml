title: The courtyard
about: Roll the die from S to G so that it arrives with the 6 on top.
rules: rolling-die
given:
  map: |
    S..#..
    .#....
    ...#.#
    #....G
expect:
  route: {cost: 12}
