title: Words that fit a pattern
about: The words that fit letters, `_` (any letter), `#` (one out of a set) and `*` (some letters at either end).
needs:
  template: {type: text, about: 'the pattern, such as `C_T` or `*#_A*`'}
  limits: {type: list, default: [], about: 'the most letters for each `*`, in order'}
  sets: {type: list, default: [], about: 'the letters for each `#`, in order'}
  rack: {type: any, default: null, about: 'tiles that must supply the other letters, with `?` for a blank'}
  lexicon: {type: any, default: enable, about: '`enable`, the path of a word list, or a list of words'}
let:
  words: word_list(lexicon)
queries:
  matches:
    value: words.matching(pattern(template, limits=limits, sets=sets), rack=rack)
  count: {value: len(matches)}
