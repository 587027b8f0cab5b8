title: Cold to warm
about: Six ladders tie for shortest.
rules: word-ladder
given: {start: cold, target: warm}
queries:
  ties: {find: all_shortest}
# From an independent calculation.
expect:
  ladder: {cost: 4}
  ties: {count: 6, unique: false}
