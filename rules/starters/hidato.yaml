rules: hidato
given:
  grid: |
    .  3  .  .
    1  .  .  7
    .  14 12 .
    16 .  .  10
