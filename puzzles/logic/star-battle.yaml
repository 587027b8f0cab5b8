title: Star Battle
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
