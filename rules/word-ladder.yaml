title: Word ladder
about: Turn one word into another by changing a letter at a time, making a word at every step.
needs:
  start: {type: text, about: the first word}
  target: {type: text, about: the last word}
  lexicon:
    type: any
    default: enable
    about: '`enable`, the path of a word list, or a list of words'
checks:
  one_word:
    of: start
    that: not any(sign in start for sign in ' _*#?')
    message: f'{start!r} is not a word'
  same_length:
    that: len(start.upper()) == len(last)
    message: f'{start} and {target} differ in length, so no ladder joins them'
    warn: true
  known_target:
    of: target
    that: last in words or last == start.upper()
    message: f'{last} is not in the word list, so no ladder reaches it'
    warn: true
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
    says: Change one letter at a time, and make a word at every step.
goal:
  that: word == last
  says: Turn {start.upper()} into {last}.
estimate: sum(a != b for a, b in zip(word, last))
queries:
  ladder: {find: shortest}
