title: Killer sudoku
about: The numbers in a cage are different, and add up to its total.
rules: sudoku
given:
  clues: [......, ......, ......, ......, ......, ......]
  letters: |
    aabccd
    aabbed
    fghhei
    fgjhii
    kkjllm
    knnllm
  totals: {a: 14, b: 12, c: 10, d: 3, e: 7, f: 5, g: 9,
           h: 10, i: 12, j: 8, k: 12, l: 14, m: 7, n: 3}
let:
  cages: dict((square(letters).find_all(letter), total) for letter, total in totals.items())
constraints:
  sums:
    for: cage, total in cages.items()
    that: sum(digit[c] for c in cage) == total
    says: the cage {cage} adds up to {total}
  no_repeats:
    for: cage in cages
    that: all_different(digit[c] for c in cage)
    says: no number repeats in the cage {cage}
show: {cages: cages}
# A separate backtracking search finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - [2, 5, 3, 4, 6, 1]
    - [6, 1, 4, 5, 3, 2]
    - [1, 3, 5, 2, 4, 6]
    - [4, 6, 2, 3, 1, 5]
    - [5, 4, 6, 1, 2, 3]
    - [3, 2, 1, 6, 5, 4]
