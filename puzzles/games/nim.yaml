title: Nim
about: >-
  Take any number of counters from one pile. Whoever takes the last counter wins. Bouton's rule
  gives the answers: a move wins if it leaves piles whose exclusive or is 0.
needs:
  sizes: {type: list, default: [3, 4, 5]}
state:
  piles: sizes
moves:
  take:
    for: p in range(len(piles)) for n in range(1, piles[p] + 1)
    then:
      piles[p]: piles[p] - n
    label: f'{n} from {chr(ord("A") + p)}'
game:
  stuck: loss
show:
  caption: ('\n'.join(chr(ord('A') + p) + ' ' + '●' * n for p, n in enumerate(piles)))
queries:
  play: {find: outcome}
  marienbad: {find: outcome, start: {piles: [1, 3, 5, 7]}}
expect:
  play: {result: win, winning_moves: [2 from A]}
  marienbad: {result: loss, length: 16}
