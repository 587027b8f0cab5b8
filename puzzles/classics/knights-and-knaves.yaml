title: Knights and knaves
about: Knights always tell the truth, and knaves always lie. Which are Ann, Bob and Cid?
variables:
  is_knight:
    for: person in ['Ann', 'Bob', 'Cid']
    in: [true, false]
    called: '{person}'
    words: {true: a knight, false: a knave}
constraints:
  ann:
    that: is_knight['Ann'] == (not any(is_knight.values()))
    says: Ann says, "We are all knaves."
  bob:
    that: is_knight['Bob'] == (sum(is_knight.values()) == 1)
    says: Bob says, "Exactly one of us is a knight."
queries:
  ways: {find: solutions}
  knights:
    value: list(person for person, honest in ways.all[0].is_knight.items() if honest)
# Ann cannot be a knight. If Bob lied, Cid would be the one knight, and Bob would be right.
expect:
  ways: {unique: true}
  knights: [Bob]
