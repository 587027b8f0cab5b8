rules: dice
given:
  commands: NESW
