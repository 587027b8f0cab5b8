title: The bridge and the torch
about: >-
  Four people share one torch over a bridge that holds two, and a pair walks at the pace of the
  slower.
given:
  minutes: [1, 2, 5, 10]
let:
  people: range(len(minutes))
state:
  across: ([false for _ in people])
  torch_across: false
moves:
  cross:
    for: a in people for b in people if a <= b
    if: across[a] == across[b] == torch_across
    then:
      across[a]: not torch_across
      across[b]: not torch_across
      torch_across: not torch_across
    cost: max(minutes[a], minutes[b])
    label: minutes[a] if a == b else f'{minutes[a]}+{minutes[b]}'
    says: >-
      Each person is known by the minutes that they take: {', '.join(str(n) for n in minutes)}.
      Whoever crosses carries the torch.
goal:
  that: all(across)
  says: Get everyone across in the fewest minutes.
show:
  caption: >-
    '\n'.join(name + (', '.join([str(minutes[p]) for p in people if across[p] == side]
                                + ['the torch'] * (torch_across == side)) or 'nobody')
              for side, name in ((false, 'This side: '), (true, 'Across: ')))
queries:
  plan: {find: shortest}
  plans: {find: all_shortest}
# The 17 minutes are well known; an independent calculation agrees.
expect:
  plan:
    cost: 17
    moves: [1+2, 1, 5+10, 2, 1+2]
  plans: {count: 2}
