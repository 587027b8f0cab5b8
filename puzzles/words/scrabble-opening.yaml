title: An opening of 128 points
about: Open a game of Scrabble with all seven tiles, and the Z on a double letter.
rules: scrabble
given: {rack: IJKMSUZ}
# From an independent calculation.
expect:
  plays: {count: 69}
  top: {best: 128, best_plays: [8B MUZJIKS]}
