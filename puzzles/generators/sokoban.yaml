title: Storeroom
about: Three boxes in a small room, and 80 steps or more.
rules: sokoban
generate:
  vary:
    map:
      size: 8x8
      border: '#'
      fill: ' '
      signs: {'@': 1, $: 3, .: 3, '#': 6..16}
  require:
    long: route.cost >= 80
