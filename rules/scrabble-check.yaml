title: Check a Scrabble play
about: >-
  The score and words of a typed play, or why it is illegal. With no rack, any tiles may be played.
rules: scrabble
needs:
  play: {type: text, about: 'such as `8D WORD` across or `D8 WORD` down, with blanks in lower case'}
  rack: {type: any, default: null, about: 'the tiles to play from, with `?` for a blank'}
queries:
  plays: null
  top: null
  check: {value: position.check(play)}
