title: Detour
about: >-
  Routes across hexagons where one way is cheapest, and it is as much longer than the direct way as
  can be found.
rules: hex-route
queries:
  best: {find: all_shortest}
  direct:
    find: shortest
    with:
      effort: dict.fromkeys(effort, 1)
generate:
  vary:
    map:
      size: 9x7
      signs: {S: 1, G: 1, '~': 4..10, f: 8..14, h: 10..18}
  require:
    one_route: best.unique
  maximize: len(route.moves) - direct.cost
  patience: 400
