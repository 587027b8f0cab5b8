rules: word-pattern
given:
  template: C_T
