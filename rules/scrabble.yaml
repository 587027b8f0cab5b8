title: Scrabble
about: >-
  Every legal play for a rack on a board, and the best. The defaults are the standard English game.
needs:
  board:
    type: rows
    default: null
    about: a row a line, with `.` for an empty square and lower case for a blank; empty by default
    empty: '.'
    signs: ('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz')
  rack: {type: text, about: 'the tiles to play from, with `?` for a blank'}
  lexicon:
    type: any
    default: enable
    about: '`enable`, the path of a word list, or a list of words'
  add_words: {type: list, default: [], about: words to allow as well}
  remove_words: {type: list, default: [], about: words to forbid}
  premiums:
    type: rows
    about: the empty board, in the symbols of `legend`
    default: |
      T..d...T...d..T
      .D...t...t...D.
      ..D...d.d...D..
      d..D...d...D..d
      ....D.....D....
      .t...t...t...t.
      ..d...d.d...d..
      T..d...*...d..T
      ..d...d.d...d..
      .t...t...t...t.
      ....D.....D....
      d..D...d...D..d
      ..D...d.d...D..
      .D...t...t...D.
      T..d...T...d..T
  legend:
    type: map
    about: what each symbol of `premiums` multiplies, and whether the first play may start on it
    default:
      '.': {}
      d: {letter: 2}
      t: {letter: 3}
      q: {letter: 4}
      D: {word: 2}
      T: {word: 3}
      Q: {word: 4}
      '*': {word: 2, start: true}
      '+': {start: true}
  tiles:
    type: map
    format: tile-set
    about: the value and count of each tile, with `?` for the blank
    default:
      A: {value: 1, count: 9}
      B: {value: 3, count: 2}
      C: {value: 3, count: 2}
      D: {value: 2, count: 4}
      E: {value: 1, count: 12}
      F: {value: 4, count: 2}
      G: {value: 2, count: 3}
      H: {value: 4, count: 2}
      I: {value: 1, count: 9}
      J: {value: 8, count: 1}
      K: {value: 5, count: 1}
      L: {value: 1, count: 4}
      M: {value: 3, count: 2}
      N: {value: 1, count: 6}
      O: {value: 1, count: 8}
      P: {value: 3, count: 2}
      Q: {value: 10, count: 1}
      R: {value: 1, count: 6}
      S: {value: 1, count: 4}
      T: {value: 1, count: 6}
      U: {value: 1, count: 4}
      V: {value: 4, count: 2}
      W: {value: 4, count: 2}
      X: {value: 8, count: 1}
      Y: {value: 4, count: 2}
      Z: {value: 10, count: 1}
      '?': {value: 0, count: 2}
  rack_size: {type: int, default: 7, about: the tiles on a full rack}
  bingo: {type: int, default: 50, about: the bonus for playing a full rack}
checks:
  changed_words:
    that: not any(word in (remove_words or []) for word in add_words or [])
    message: ('a word is in both `add_words` and `remove_words`, and so is forbidden')
    warn: true
let:
  words: word_list(lexicon, add=add_words, remove=remove_words)
  game: word_game(words, tiles, premiums, legend, rack_size, bingo)
  position: word_position(game, board, rack)
queries:
  plays: {find: plays, position: position}
  top: {find: plays, position: position, best_only: true}
