title: The wolf, the goat and the cabbage
about: >-
  The boat holds the farmer and one more. Left alone, the wolf eats the goat and the goat eats the
  cabbage.
let:
  everyone: set(['farmer', 'wolf', 'goat', 'cabbage'])
  are_alone(pair): pair <= (everyone - across if 'farmer' in across else across)
  board: square(['...~~...'] * 4)
  place(name):
    cells: board.rows[['farmer', 'wolf', 'goat', 'cabbage'].index(name)]
    return: cells[5:] if name in across else cells[:3]
  far_bank: ([c for c in board.cells if (c.x < 4) == ('farmer' in across)])
state:
  across: set()
moves:
  row:
    for: passenger in everyone
    if: (passenger in across) == ('farmer' in across)
    then:
      across: across ^ {'farmer', passenger}
    label: ('alone' if passenger == 'farmer' else passenger)
    drag: [place(passenger), far_bank]
    says: Choose who crosses with the farmer, or the farmer to go alone.
goal:
  that: across == everyone
  says: Bring all four to the right bank.
lose:
  the_goat_eats_the_cabbage: are_alone({'goat', 'cabbage'})
  the_wolf_eats_the_goat: are_alone({'wolf', 'goat'})
show:
  grid: none
  draw: [board]
  bodies: dict((name, place(name)) for name in everyone)
  legend: {'~': {color: blue, symbol: ≈}}
queries:
  plan: {find: shortest}
  plans: {find: all_shortest}
# The two plans of seven crossings are well known; an independent calculation agrees.
expect:
  plan:
    moves: [goat, alone, wolf, goat, cabbage, alone, goat]
  plans: {cost: 7, count: 2}
