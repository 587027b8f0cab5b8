title: Ripple Effect
about: >-
  Number the cells of each room from 1 to its size. Where a row or column has a number twice, at
  least that many cells lie between the two.
rules: ripple-effect
given:
  grid: |
    ......
    ......
    ..3.4.
    ......
    .....3
    ......
  rooms: |
    aabbbb
    aacccb
    adddce
    fffgce
    ffhgge
    ijjjee
expect:
  check: {unique: true}
  solved:
    - [2, 3, 5, 4, 2, 3]
    - [1, 4, 1, 5, 3, 1]
    - [5, 2, 3, 1, 4, 2]
    - [2, 1, 4, 3, 2, 1]
    - [3, 5, 1, 2, 1, 3]
    - [1, 3, 2, 1, 5, 4]
