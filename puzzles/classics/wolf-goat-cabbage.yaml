title: The wolf, the goat and the cabbage
about: >-
  The boat holds the farmer and one more. Left alone, the wolf eats the goat and the goat eats the
  cabbage.
let:
  everyone: set(['farmer', 'wolf', 'goat', 'cabbage'])
  is_safe(bank): ('farmer' in bank or 'goat' not in bank or len(bank) == 1)
state:
  across: set()
moves:
  row:
    for: passenger in everyone
    let:
      after: across ^ {'farmer', passenger}
    if: >-
      (passenger in across) == ('farmer' in across) and is_safe(after) and is_safe(everyone - after)
    then:
      across: after
    label: ('alone' if passenger == 'farmer' else passenger)
goal: across == everyone
show:
  caption: (' ≋≋≋ '.join(', '.join(bank) or '·' for bank in (everyone - across, across)))
queries:
  plan: {find: shortest}
  plans: {find: all_shortest}
# The two plans of seven crossings are well known; an independent calculation agrees.
expect:
  plan:
    moves: [goat, alone, wolf, goat, cabbage, alone, goat]
  plans: {cost: 7, count: 2}
