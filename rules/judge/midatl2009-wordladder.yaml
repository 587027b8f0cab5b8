title: Word Ladder
about: >-
  Find the longest of the shortest ladders in a vocabulary, where a step changes, adds or removes
  one letter.
judge:
  url: https://github.com/arichnad/vt-icpc-archive/tree/master/2009
  read:
    n: int
    vocabulary: word[n]
  until: n == 0
  print: 1 + ladders.depth
let:
  # Two words are neighbours if they can be written alike with one gap, in place of a letter or
  # between letters.
  with_gap(word): >-
    {f'{word[:i]}_{word[j:]}' for i in range(len(word) + 1) for j in (i, i + 1)}
  gapped: list(with_gap(word) for word in vocabulary)
  uses: counter(form for forms in gapped for form in forms)
  shared: list({form for form in forms if uses[form] > 1} for forms in gapped)
  numbered: enumerate(shared)
  links: >-
    [[b for b, theirs in numbered if a != b and ours & theirs] for a, ours in numbered]
state:
  # The first and last words of a ladder. Starting from every word at once makes the deepest state
  # the answer.
  ends:
    starts: zip(range(n), range(n))
moves:
  step:
    for: to in links[ends[1]]
    then:
      ends[1]: to
queries:
  ladders: {find: reachable}
