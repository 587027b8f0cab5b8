title: An aloof word
about: No word differs from IGLOO in just one letter, so no ladder leaves it.
rules: word-ladder
given: {start: igloo, target: house}
queries:
  within_reach: {find: reachable}
# From an independent calculation.
expect:
  ladder: {found: false}
  within_reach: {count: 1}
