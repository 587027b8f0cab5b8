title: Efron's dice, thrown
about: >-
  The house has a die. Pick one of the others, and both are thrown. You win if yours shows more.
given:
  faces:
    A: [4, 4, 4, 4, 0, 0]
    B: [3, 3, 3, 3, 3, 3]
    C: [6, 6, 2, 2, 2, 2]
    D: [5, 5, 5, 1, 1, 1]
state:
  house: ('A')
  yours: null
  theirs: null
moves:
  pick:
    for: name in faces if name != house
    if: yours is None
    chance: mine in faces[name] for other in faces[house]
    then: {yours: mine, theirs: other}
    label: f'{mine} against {other}'
goal:
  that: yours is not None and yours > theirs
  says: Pick the die that is likeliest to beat the house's.
show:
  caption: >-
    ''.join(f'{name} has {" ".join(str(n) for n in faces[name])}\n' for name in faces)
    + f'The house has {house}.'
    + ('' if yours is None else f' It threw {theirs}, and you {yours}.')
queries:
  win:
    for: name in faces
    find: chance
    start: {house: name}
# Whichever die the house has, another beats it two times in three. This is well known.
expect:
  win:
    - {probability: 2/3, best_moves: [pick D]}
    - {probability: 2/3, best_moves: [pick A]}
    - {probability: 2/3, best_moves: [pick B]}
    - {probability: 2/3, best_moves: [pick C]}
