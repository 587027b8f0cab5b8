title: The keyhole
about: Fill the tray with the six pieces, turned or flipped as you like.
rules: packing
given:
  grid: |
    #....#
    ......
    ..##..
    ...#..
    ......
    .....#
  pieces: [.FF/FF./.F., LLLL/L..., PPP/PP., W../WW./.WW, IIIII, YYYY/.Y..]
expect:
  check: {unique: true}
