title: Colored Cubes
about: >-
  Repaint as few faces as possible so that all the cubes are the same but for how they are turned.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/1259
  read:
    n: int
    paint: word[n][6]
  until: n == 0
  print: best.objective
let:
  # The statement numbers the faces front, right, top, bottom, left, back.
  cubes: >-
    [die(south=a, east=b, top=c, bottom=d, west=e, north=f) for a, b, c, d, e, f in paint]
  # On each side, the colour that most cubes already have there stays.
  repainted(side): n - max(counter(pose[i].faces[side] for i in range(n)).values())
variables:
  pose:
    for: i in range(n)
    in: cubes[i].orientations() if i > 0 else [cubes[i]]
queries:
  best:
    find: solution
    minimize: sum(repainted(side) for side in range(6))
