title: Switchbacks
about: >-
  On flat-topped hexagons, the long way around the ridges (h) is cheaper than the short way over
  them.
rules: hex-route
given:
  layout: even_column
  effort: {.: 1, f: 3, h: 9}
  map: |
    S.h...f.
    .hh.h.f.
    .h..h.h.
    .f.hh.h.
    ...h..hG
# From an independent calculation.
expect:
  route: {cost: 16}
