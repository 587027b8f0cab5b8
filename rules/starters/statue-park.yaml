rules: statue-park
given:
  grid: |
    ..B..
    B....
    ..WB.
    B..B.
    .B...
  shapes: [XXX/X.., XX/X., XX]
