rules: crossword
given:
  grid: |
    H..#
    ....
    #..T
