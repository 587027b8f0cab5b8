rules: yajilin
given:
  grid: |
    .  .  .  .  .
    .  1E .  .  .
    .  .  .  .  1W
    .  .  .  .  .
    .  .  .  .  .
