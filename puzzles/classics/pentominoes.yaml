title: Pentominoes
about: Fill a rectangle of 6 by 10 with the twelve pentominoes.
rules: packing
given:
  grid: |
    ..........
    ..........
    ..........
    ..........
    ..........
    ..........
  pieces:
    - .FF/FF./.F.
    - IIIII
    - LLLL/L...
    - NNN./..NN
    - PPP/PP.
    - TTT/.T./.T.
    - U.U/UUU
    - V../V../VVV
    - W../WW./.WW
    - .X./XXX/.X.
    - YYYY/.Y..
    - ZZ./.Z./.ZZ
# C. B. and Jenifer Haselgrove counted these in 1960.
expect:
  ways: {count: 2339}
