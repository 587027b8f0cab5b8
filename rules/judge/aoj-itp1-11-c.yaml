title: Dice III
about: Tell whether one die can be turned to look exactly like another.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/ITP1_11_C
  read:
    one, other: int[6]
  print: ('Yes' if labelled(*one).equivalent(labelled(*other)) else 'No')
let:
  labelled(top, front, right, left, back, bottom): die(top, bottom, back, front, right, left)
