title: Word ladder
about: Turn one word into another by changing a letter at a time, making a word at every step.
needs:
  start: {type: text, about: the first word}
  target: {type: text, about: the last word}
  lexicon: {type: any, default: enable, about: '`enable`, the path of a word list, or a list of words'}
let:
  words: word_list(lexicon)
  last: target.upper()
state:
  word: start.upper()
moves:
  change:
    for: i in range(len(word)) for changed in words.matching(word[:i] + '_' + word[i + 1:])
    if: changed != word
    then:
      word: changed
    label: changed
goal: word == last
estimate: sum(a != b for a, b in zip(word, last))
queries:
  ladder: {find: shortest}
