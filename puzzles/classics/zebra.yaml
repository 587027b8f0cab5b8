title: Who owns the zebra?
about: >-
  From Life International, 1962. Five houses stand in a row, numbered 1 to 5 from the left. Find the
  house of each person and thing. Who drinks water, and who owns the zebra?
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
    called: '{thing}'
    words: {1: house 1, 2: house 2, 3: house 3, 4: house 4, 5: house 5}
constraints:
  one_each:
    for: group in groups
    that: all_different(house[thing] for thing in group)
    says: no two houses have the same person, colour, pet, drink or smoke
  red_house:
    that: same('English', 'red')
    says: the Englishman lives in the red house
  dog:
    that: same('Spaniard', 'dog')
    says: the Spaniard owns the dog
  coffee:
    that: same('coffee', 'green')
    says: coffee is drunk in the green house
  tea:
    that: same('Ukrainian', 'tea')
    says: the Ukrainian drinks tea
  paint:
    that: house['green'] == house['ivory'] + 1
    says: the green house is just to the right of the ivory one
  snails:
    that: same('Old Gold', 'snails')
    says: the smoker of Old Gold owns the snails
  kools:
    that: same('Kools', 'yellow')
    says: Kools are smoked in the yellow house
  milk:
    that: house['milk'] == 3
    says: milk is drunk in the middle house
  first_house:
    that: house['Norwegian'] == 1
    says: the Norwegian lives in the first house
  fox:
    that: beside('Chesterfields', 'fox')
    says: Chesterfields are smoked next door to the fox
  horse:
    that: beside('Kools', 'horse')
    says: Kools are smoked next door to the horse
  juice:
    that: same('Lucky Strike', 'juice')
    says: the smoker of Lucky Strike drinks juice
  parliaments:
    that: same('Japanese', 'Parliaments')
    says: the Japanese smokes Parliaments
  blue_house:
    that: beside('Norwegian', 'blue')
    says: the Norwegian lives next door to the blue house
queries:
  ways: {find: solutions}
  drinks_water: {value: who('water')}
  owns_zebra: {value: who('zebra')}
expect:
  ways: {unique: true}
  drinks_water: Norwegian
  owns_zebra: Japanese
