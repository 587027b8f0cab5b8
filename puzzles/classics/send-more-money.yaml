title: SEND + MORE = MONEY
about: Henry Dudeney's sum of 1924. Give each letter a digit.
let:
  number(word): sum(digit[letter] * 10 ** place for place, letter in enumerate(reversed(word)))
variables:
  digit:
    for: letter in 'SENDMORY'
    in: range(10)
    called: '{letter}'
constraints:
  different:
    that: all_different(digit.values())
    says: no two letters have the same digit
  leading:
    that: digit['S'] != 0 and digit['M'] != 0
    says: no number starts with 0
  adds_up:
    that: number('SEND') + number('MORE') == number('MONEY')
    says: SEND + MORE = MONEY
queries:
  ways: {find: solutions}
  money:
    value: list(ways.all[0].digit[letter] for letter in 'MONEY')
expect:
  ways: {unique: true}
  money: [1, 0, 6, 5, 2]
