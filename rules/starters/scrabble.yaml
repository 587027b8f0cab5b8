rules: scrabble
given:
  rack: RETAINS
