title: Yajilin
about: >-
  Shade some empty cells, no two side by side, and draw one loop through all the others. A clue
  counts the shaded cells that its arrow points at.
rules: yajilin
given:
  grid: |
    1E .  .  .  .  .  .
    .  1E .  .  .  .  .
    .  .  .  .  1S 0N .
    .  .  .  .  .  .  .
    .  .  .  .  .  0W .
    .  .  .  .  .  .  .
    .  .  .  .  .  1N 2W
expect:
  check: {unique: true}
  solved:
    - '..┌─┐┌┐'
    - '..│.└┘│'
    - '┌┐└┐..│'
    - '││.└┐.│'
    - '│└──┘.│'
    - '└┐.┌──┘'
    - '.└─┘...'
