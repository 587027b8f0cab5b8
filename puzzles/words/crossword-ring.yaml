title: From Q to Z
about: Four different words round a block.
rules: crossword
given:
  grid: |
    Q...
    .##.
    .##.
    ...Z
queries:
  fills: {find: solutions}
# Counted separately by trying every four words that fit.
expect:
  fills: {count: 54}
