title: Double word squares from SWORD and SHAPE
about: Ten different words, five across and five down.
rules: crossword
given:
  grid: |
    SWORD
    H....
    A....
    P....
    E....
queries:
  squares: {find: solutions}
# Counted separately by a prefix search.
expect:
  squares: {count: 34}
