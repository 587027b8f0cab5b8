title: A rack with no play
about: These seven tiles spell no word, so the first player must pass or exchange.
rules: scrabble
given: {rack: BCDGJVV}
# From an independent calculation.
expect:
  plays: {count: 0, best: null}
