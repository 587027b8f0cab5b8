title: Scrabble endgame
about: >-
  The best spread and line once the bag is empty. Whoever goes out gains twice the value of the
  other's tiles. Two passes in a row also end the game, and each side then loses its own.
rules: scrabble
needs:
  rack: {type: text, about: 'the tiles of the player to move, with `?` for a blank'}
  opponent: {type: text, about: the other player's tiles}
  lead: {type: int, default: 0, about: by how many points the player to move is ahead}
checks:
  has_tiles: {of: rack, that: tiles_of(rack), message: is_over}
  opponent_has_tiles: {of: opponent, that: tiles_of(opponent), message: is_over}
  possible: {that: not doubts, message: "'; '.join(doubts)", warn: true}
let:
  doubts: sorted({*position.doubts, *word_position(game, position, opponent).doubts})
  is_over: ('each player needs at least one tile, or the game is over')
  tiles_of(held): word_position(game, position, held).rack
  worth(held): sum(position.tile_values[tile] for tile in tiles_of(held))
  played: laid.board
  is_out: ('' in racks)
state:
  laid: word_position(game, position, null)
  racks: [rack, opponent]
  turn: 0
  passed: 0
moves:
  play:
    for: play in word_position(game, laid, racks[turn]).plays
    then:
      laid: laid.after(play)
      racks[turn]: play.leave
      turn: 1 - turn
      passed: 0
    score: play.score
    label: play.notation
  pass:
    then: {turn: 1 - turn, passed: passed + 1}
score: lead + (worth(racks[1]) - worth(racks[0])) * (2 if is_out else 1)
game:
  players: [player, opponent]
  turn: ('opponent' if turn else 'player')
  drawn: is_out or passed == 2
show:
  caption: >-
    f'The player holds {racks[0] or "nothing"}, and the opponent {racks[1] or "nothing"}.'
queries:
  plays: null
  top: null
  endgame: {find: outcome}
