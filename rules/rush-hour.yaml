title: Rush Hour
about: >-
  Slide cars along their length until one of them reaches the east edge. Each car is a letter, . is
  free and # is a wall. A slide of any length is one move, labelled with the car, the way and the
  distance.
needs:
  map: {type: rows, format: rush-hour, signs: ('#ABCDEFGHIJKLMNOP')}
  escaping: {type: text, default: A, about: the car to get out}
checks:
  straight_cars:
    of: map
    that: all(lies(board.find_all(car), east) or lies(board.find_all(car), south) for car in cars)
    at:
      bodies: ([board.find_all(car) for car in cars])
      return: next(body[0] for body in bodies if not (lies(body, east) or lies(body, south)))
    message:
      bodies: ([board.find_all(car) for car in cars])
      bent: next(body for body in bodies if not (lies(body, east) or lies(body, south)))
      return: f'the car {board[bent[0]]!r} is not one straight line of two or more cells'
  car_to_free:
    of: map
    that: lies(board.find_all(escaping), east)
    message: f'there is no car {escaping} lying east to west; name the car to free in `escaping`'
  exit_row:
    of: map
    that: escaping != 'A' or (board.width, board.height) != (6, 6) or exit.y == 2
    at: board.find_all(escaping)[0]
    message: >-
      f'A is freed along row {exit.y + 1}, but the exit is usually in row 3; '
      'to free another car, name it in `escaping`'
    warn: true
  walls:
    of: map
    that: ('x' not in cars or escaping == 'x')
    at: board.find_all('x')[0]
    message: ("'x' is taken for a car here; if it is a wall, write '#'")
    warn: true
let:
  board: square(map)
  cars: sorted(set(board[c] for c in board.cells) - {'.', '#'})
  lies(cells, d): len(cells) > 1 and all(a + d == b for a, b in zip(cells, cells[1:]))
  ways(car):
    if lies(board.find_all(car), east): (east, west)
    if lies(board.find_all(car), south): (south, north)
    return: error(f'the car {car} is not one straight line of two or more cells')
  exit:
    if escaping not in cars or east not in ways(escaping):
      error(f'there is no car {escaping} lying east to west')
    return: board.cell(board.width - 1, board.find_all(escaping)[0].y)
state:
  lot: board
moves:
  slide:
    for: >-
      car in cars for body in [lot.find_all(car)] for d in ways(car)
      for ahead in [board.ray(body[-1] if d in (east, south) else body[0], d)]
      for n in range(1, len(ahead) + 1)
    if: all(lot[c] == '.' for c in ahead[:n])
    then:
      lot[c] for c in body: ('.')
      lot[c + n * d] for c in body: car
    label: f'{car} {d.short} {n}'
    says: Cars slide along their length. A slide of any distance is one move.
goal:
  that: lot[exit] == escaping
  says: Drive the red car, {escaping}, to the arrow.
show:
  bodies: >-
    {lot.find_all(car): dict(text=car, color='#d6342c' if car == escaping else None)
     for car in set(lot[c] for c in lot.cells) - {'.', '#'}}
  outside: >-
    {(exit, east): '→'}
queries:
  route: {find: shortest}
