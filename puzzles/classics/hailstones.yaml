title: Hailstone numbers
about: >-
  Halve an even number; triple an odd one and add 1. From 27 this climbs to 9,232 before it falls to
  1.
given:
  first: 27
let:
  following: n // 2 if n % 2 == 0 else 3 * n + 1
state:
  n: first
  peak: first
moves:
  step:
    then:
      n: following
      peak: max(peak, following)
goal:
  that: n == 1
  says: Step on until the number is 1.
queries:
  flight: {find: simulate, steps: 1000}
# The 111 steps and the peak are well known; an independent calculation agrees.
expect:
  flight:
    solved: true
    steps: 111
    final: {peak: 9232}
