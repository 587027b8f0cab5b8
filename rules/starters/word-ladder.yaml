rules: word-ladder
given:
  start: COLD
  target: WARM
