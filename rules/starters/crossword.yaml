rules: crossword
given:
  grid: |
    CAT
    ...
    #..
