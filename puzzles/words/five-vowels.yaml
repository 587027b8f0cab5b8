title: Five vowels in a row
about: Find the words that have one letter, then five vowels, then at most two more letters.
rules: word-pattern
given:
  template: '_#####*'
  sets: [AEIOU, AEIOU, AEIOU, AEIOU, AEIOU]
  limits: [2]
# From an independent calculation.
expect:
  matches: [COOEEING, MIAOUED, MIAOUING, QUEUEING]
