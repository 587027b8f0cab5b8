title: Advent of Code 2018, day 15, Beverage Bandits
about: Elves fight goblins in a cave, first fairly, and then with just the strength to lose no elf.
judge:
  url: https://adventofcode.com/2018/day/15
  read: {rows: rest}
  print: [outcome(fair.final), outcome(helped[-1].final)]
let:
  cave: square(rows)
  units(g): [c for c in g.cells if g[c] in 'EG']
  outcome(end): end.rounds * sum(end.health[c] for c in units(end.grid))
  beside(c, foe): [o for o in cave.neighbors(c) if grid[o] == foe]
  floor: grid.find_all('.')
  nearest(cells, start):
    far: cave.distances(start, floor)
    return: >-
      min((c for c in cells if c in far), key=lambda c: (far[c], c.y, c.x), default=None)
  step(me, foe):
    if beside(me, foe): me
    aim: nearest([o for c in grid.find_all(foe) for o in cave.neighbors(c)], me)
    return: me if aim is None else nearest(cave.neighbors(me), aim)
state:
  grid: cave
  health: square(width=cave.width, height=cave.height, fill=200)
  power: 3
  rounds: 0
  over: false
moves:
  round:
    let: {fallen: set()}
    then:
      - for: me in units(grid)
        if: me not in fallen
        let:
          foe: ('G' if grid[me] == 'E' else 'E')
          to: step(me, foe)
        then:
          - over: not grid.find_all(foe)
          - if: to != me
            then:
              grid[me]: ('.')
              grid[to]: grid[me]
              health[to]: health[me]
          - if: beside(to, foe)
            let:
              prey: >-
                min(beside(to, foe), key=lambda c: (health[c], c.y, c.x))
            then:
              - health[prey]: health[prey] - (power if foe == 'G' else 3)
              - if: health[prey] <= 0
                then:
                  grid[prey]: ('.')
                  fallen: fallen | {prey}
      - if: not over
        then: {rounds: rounds + 1}
goal: over
lose:
  an_elf_falls: power > 3 and len(grid.find_all('E')) < len(cave.find_all('E'))
queries:
  fair: {find: simulate}
  helped:
    for: strength in range(4, 201)
    until: answer.solved
    find: simulate
    start: {power: strength}
