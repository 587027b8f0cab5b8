title: From Q to Z
about: Four different words round a block. Counted separately by trying every four words that fit.
rules: crossword
given:
  grid: |
    Q...
    .##.
    .##.
    ...Z
queries:
  fills: {find: solutions}
expect:
  fills: {count: 54}
