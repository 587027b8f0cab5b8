title: A crossword that cannot be filled
about: >-
  CAT and COT could start the top and the left side, but the two words that follow them, TAG and
  TOE, end differently.
rules: crossword
given:
  words: [cat, cot, dog, tag, toe]
  grid: |
    ...
    .#.
    ...
expect:
  fill: {found: false}
