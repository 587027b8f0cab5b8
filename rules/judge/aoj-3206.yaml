title: Arrow Dice
about: >-
  Fold nets of arrows into dice, and print for each pair the fewest faces on which they must differ.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/3206
  read:
    n: int
    nets: word[n][5]
  until: n == 0
  print: ([distances_from(one) for one in dice])
let:
  dice: ([arrow_die(net) for net in nets])
  distances_from(one): (''.join(str(one.distance(other)) for other in dice))
