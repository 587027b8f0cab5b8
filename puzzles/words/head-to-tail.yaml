title: Head to tail
about: Lewis Carroll's doublet. The ENABLE list allows exactly one ladder of four steps.
rules: word-ladder
given: {start: head, target: tail}
queries:
  ties: {find: all_shortest}
# From an independent calculation.
expect:
  ladder: {cost: 4}
  ties: {count: 1, unique: true}
