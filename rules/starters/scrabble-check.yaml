rules: scrabble-check
given:
  play: 8D STAINER
