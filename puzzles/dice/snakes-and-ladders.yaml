title: Snakes and ladders
about: >-
  Throw a die and move on so many squares. Climb each green ladder whose foot you land on, and slide
  down each red snake whose head you land on. A throw that would pass 100 is lost.
given:
  ladders: {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
  snakes: {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
let:
  jumps: ladders | snakes
  number(x, y): 10 * (9 - y) + (x + 1 if y % 2 else 10 - x)
  board: square([[number(x, y) for x in range(10)] for y in range(10)])
  line(n): (board.find(n), board.find(jumps[n]))
  token: board.find(at) if at else null
state:
  at: 0
moves:
  throw:
    chance: face in range(1, 7)
    let: {to: at + face}
    then: {at: "at if to > 100 else jumps.get(to, to)"}
goal:
  that: at == 100
  says: Reach square 100.
show:
  grid: lines
  draw: [board, token]
  lines: "{line(n): 'green' if n in ladders else 'red' for n in jumps}"
queries:
  throws: {find: expected}
  quick_game: {find: chance, within: 20}
  luckiest: {find: shortest}
# The mean of 39.2 throws and the least of 7 are well known; an independent calculation gives the
# other digits.
expect:
  throws: {cost: 39.22512231}
  quick_game: {probability: 0.223387134}
  luckiest: {cost: 7}
