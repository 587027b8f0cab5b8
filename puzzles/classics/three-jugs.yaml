title: Share the wine
about: Divide eight pints into two equal halves, with nothing but jugs of eight, five and three.
given:
  size: [8, 5, 3]
state:
  wine: [max(size), 0, 0]
moves:
  pour:
    for: a, b in permutations(range(3), 2)
    let:
      amount: min(wine[a], size[b] - wine[b])
    if: amount > 0
    then:
      wine[a]: wine[a] - amount
      wine[b]: wine[b] + amount
    label: f'{size[a]} into {size[b]}'
    says: A pouring goes on until one jug is empty or the other is full.
goal:
  that: wine[0] == wine[1] and wine[2] == 0
  says: Pour until the two larger jugs hold {max(size) // 2} pints each.
show:
  caption: ('\n'.join('■' * w + '□' * (s - w) + f' {w} of {s}' for w, s in zip(wine, size)))
queries:
  plan: {find: shortest}
  everything: {find: reachable}
# The seven pourings are well known. The count of states is from an independent calculation.
expect:
  plan:
    cost: 7
    final: {wine: [4, 4, 0]}
  everything: {count: 16}
