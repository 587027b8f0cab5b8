title: The moat
about: >-
  Water (~) closes all around the keep, so a search of every dry cell outside proves that there is
  no way in.
rules: hex-route
given:
  layout: even_row
  map: |
    S......
    ...~~~.
    ..~.G~.
    ...~~~.
    .......
queries:
  outside: {find: reachable}
# From an independent calculation.
expect:
  route: {found: false}
  outside: {count: 25}
