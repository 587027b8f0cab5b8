title: Die maze
about: Mazes of 50 rolls or more, with one best route.
rules: rolling-die
queries:
  best: {find: all_shortest}
generate:
  vary:
    map:
      size: 8x8
      signs: {S: 1, G: 1, '#': 12..28}
  require:
    long: best.cost >= 50
    one_route: best.unique
