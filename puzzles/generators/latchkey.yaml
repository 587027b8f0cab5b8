title: Latchkey
about: Levels of 50 steps or more, which cannot be solved without pushing a crate.
rules: rules/latchkey.yaml
queries:
  no_pushing: {find: shortest, without: push}
generate:
  vary:
    map:
      size: 6x6
      signs: {S: 1, G: 1, $: 2..3, k: 2, D: 2, '#': 6..14}
  require:
    long: route.cost >= 50
    twist: not no_pushing.found
