title: Heyawake
about: >-
  Shade cells, no two side by side, and keep the white ones in one piece. A number counts the shaded
  cells of its room. No straight run of white cells crosses two borders.
rules: heyawake
given:
  grid: |
    .....1.
    ..2....
    ....2..
    1......
    ..0..0.
    .......
    0......
  rooms: |
    aaabbcd
    eefbbcd
    eefghcd
    ijfghck
    ijlghmk
    ijlnhmk
    oolnhmp
expect:
  check: {unique: true}
  solved:
    - '#...#..'
    - '..#...#'
    - '.#..#..'
    - '..#..#.'
    - '#..#..#'
    - '.#..#..'
    - '...#..#'
