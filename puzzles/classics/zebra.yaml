title: Who owns the zebra?
about: The five houses of Life International, 1962. Who drinks water, and who owns the zebra?
given:
  people: [English, Spaniard, Ukrainian, Norwegian, Japanese]
  colours: [red, green, ivory, yellow, blue]
  pets: [dog, snails, fox, horse, zebra]
  drinks: [coffee, tea, milk, juice, water]
  smokes: [Old Gold, Kools, Chesterfields, Lucky Strike, Parliaments]
let:
  groups: [people, colours, pets, drinks, smokes]
  same(a, b): house[a] == house[b]
  beside(a, b): abs(house[a] - house[b]) == 1
  street: ways.all[0].house
  who(thing): next(person for person in people if street[person] == street[thing])
variables:
  house:
    for: thing in sum(groups, [])
    in: range(1, 6)
constraints:
  one_each: all(all_different(house[thing] for thing in group) for group in groups)
  homes: same('English', 'red') and house['Norwegian'] == 1 and beside('Norwegian', 'blue')
  paint: house['green'] == house['ivory'] + 1
  drinking: same('coffee', 'green') and same('Ukrainian', 'tea') and house['milk'] == 3
  smoking: >-
    same('Kools', 'yellow') and same('Lucky Strike', 'juice') and same('Japanese', 'Parliaments')
  owners: same('Spaniard', 'dog') and same('Old Gold', 'snails')
  neighbours: beside('Chesterfields', 'fox') and beside('Kools', 'horse')
queries:
  ways: {find: solutions}
  drinks_water: {value: who('water')}
  owns_zebra: {value: who('zebra')}
expect:
  ways: {unique: true}
  drinks_water: Norwegian
  owns_zebra: Japanese
