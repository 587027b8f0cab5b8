title: LITS
about: >-
  Shade a tetromino in each room. The shaded cells are in one piece, and fill no block of 2 by 2.
  Tetrominoes of one shape, even turned or flipped, never share a side.
rules: lits
given:
  rooms: |
    aaaaaaa
    bbbcccd
    bcccedd
    bccceed
    bccfeed
    bggffee
    gggfeee
expect:
  check: {unique: true}
  solved:
    - '.IIII..'
    - 'LL.L..I'
    - 'L..L..I'
    - 'L.LL..I'
    - '...T.LI'
    - '.SSTTL.'
    - 'SS.T.LL'
