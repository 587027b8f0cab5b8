title: Knights and knaves
about: >-
  Knights always tell the truth and knaves always lie. Ann says "We are all knaves", and Bob says
  "Exactly one of us is a knight". Ann cannot be a knight; if Bob lied, Cid would be the one knight
  and Bob would be right.
variables:
  is_knight:
    for: person in ['Ann', 'Bob', 'Cid']
    in: [true, false]
constraints:
  ann: is_knight['Ann'] == (not any(is_knight.values()))
  bob: is_knight['Bob'] == (sum(is_knight.values()) == 1)
queries:
  ways: {find: solutions}
  knights:
    value: list(person for person, honest in ways.all[0].is_knight.items() if honest)
expect:
  ways: {unique: true}
  knights: [Bob]
