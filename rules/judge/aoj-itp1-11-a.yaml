title: Dice I
about: Roll a labelled die through a string of compass directions, and print the label on top.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/ITP1_11_A
  read:
    top, front, right, left, back, bottom: int
    commands: rest  # there may be none
  print: cube.run(commands).top
let:
  cube: die(top=top, bottom=bottom, north=back, south=front, east=right, west=left)
