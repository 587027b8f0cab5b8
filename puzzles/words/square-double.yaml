title: Double word squares from SWORD and SHAPE
about: Ten different words, five across and five down. Counted separately by a prefix search.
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
expect:
  squares: {count: 34}
