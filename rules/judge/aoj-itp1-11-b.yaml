title: Dice II
about: Given the labels on top and in front of a known die, print the label on its right.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/ITP1_11_B
  first:
    top, front, right, left, back, bottom: int
    questions: int
  cases: questions
  read:
    seen_on_top, seen_in_front: int
  print: cube.orientation(top=seen_on_top, south=seen_in_front).east
let:
  cube: die(top=top, bottom=bottom, north=back, south=front, east=right, west=left)
