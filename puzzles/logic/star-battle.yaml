title: Star Battle
about: >-
  Put the same number of stars in each row, column and room. Stars never touch, even at a corner.
rules: star-battle
given:
  rooms: |
    aabbbbbbbb
    acbbbbdbbe
    acccbbddee
    acccfdddee
    accgfdddee
    ccggfddddd
    chhgffdddd
    hhggiiiijd
    hhgggiiijj
    hhhgggjjjj
  stars: 2
expect:
  check: {unique: true}
  solved:
    - '*.....*...'
    - '....*....*'
    - '*.*.......'
    - '....*...*.'
    - '.*....*...'
    - '...*....*.'
    - '.*...*....'
    - '...*...*..'
    - '.....*...*'
    - '..*....*..'
