title: Anagrams of RETAINS
about: Find every word that uses all seven tiles.
rules: word-pattern
given: {template: _______, rack: RETAINS}
# From an independent calculation.
expect:
  matches: [ANESTRI, ANTSIER, NASTIER, RATINES, RETAINS, RETINAS, RETSINA, STAINER, STEARIN]
  count: 9
