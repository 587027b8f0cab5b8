title: Knapsack
about: Tick the things to pack, so that together they are worth as much as can be.
given:
  allowance: 150
  things:  # weight, worth
    axe: [19, 40]
    blanket: [25, 48]
    boots: [36, 34]
    camera: [32, 54]
    compass: [18, 36]
    flask: [6, 9]
    lamp: [10, 19]
    map: [33, 58]
    pan: [18, 28]
    radio: [37, 38]
    rope: [39, 44]
    saw: [3, 24]
    soap: [16, 27]
    spade: [20, 23]
    stove: [27, 30]
    tarp: [7, 9]
    tent: [31, 33]
    torch: [11, 9]
    towel: [3, 7]
    whistle: [16, 19]
variables:
  packed:
    for: name in things
    in: [false, true]
    called: '{name}: {things[name][0]} oz, worth {things[name][1]}'
constraints:
  light_enough:
    that: sum(weight for name, (weight, _) in things.items() if packed[name]) <= allowance
    says: the pack weighs at most {allowance} oz
queries:
  best:
    find: solution
    maximize: sum(worth for name, (_, worth) in things.items() if packed[name])
# The answer was checked by dynamic programming.
expect:
  best: {objective: 295}
