title: SEND + MORE = MONEY
about: Henry Dudeney's sum of 1924. Each letter is a different digit, and no number starts with 0.
let:
  number(word): sum(digit[letter] * 10 ** place for place, letter in enumerate(reversed(word)))
variables:
  digit:
    for: letter in 'SENDMORY'
    in: range(10)
constraints:
  different: all_different(digit.values())
  leading: digit['S'] != 0 and digit['M'] != 0
  adds_up: number('SEND') + number('MORE') == number('MONEY')
queries:
  ways: {find: solutions}
  money:
    value: list(ways.all[0].digit[letter] for letter in 'MONEY')
expect:
  ways: {unique: true}
  money: [1, 0, 6, 5, 2]
