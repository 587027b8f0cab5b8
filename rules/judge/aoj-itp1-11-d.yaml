title: Dice IV
about: Tell whether no two of the dice can be turned to look alike.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/ITP1_11_D
  read:
    n: int
    dice: int[n][6]
  print: ('Yes' if all_different(labelled(*labels).canonical() for labels in dice) else 'No')
let:
  labelled(top, front, right, left, back, bottom): die(top, bottom, back, front, right, left)
