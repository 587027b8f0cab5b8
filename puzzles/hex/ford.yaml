title: The ford
about: Cross forest (f) and hills (h) to the one ford (=) in the river.
rules: hex-route
given:
  effort: {.: 1, f: 2, '=': 3, h: 4}
  map: |
    S..ffh~~..
    .f.fhh~.f.
    .ff.h~~.f.
    ..f..=..h.
    hh.f~~fhh.
    hhf.~~f..G
show:
  legend: {f: {color: green}, h: {color: brown}, '=': {color: gray}}
queries:
  one_day: {find: reachable, within: 6}  # how far a day's march goes
# From an independent calculation.
expect:
  route: {cost: 16}
  one_day: {count: 19}
