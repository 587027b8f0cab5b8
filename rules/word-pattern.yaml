title: Words that fit a pattern
about: >-
  The words that fit letters, `_` (any letter), `#` (one out of a set) and `*` (some letters at
  either end).
added: [offset, placed_words, compatible_letters]
needs:
  template: {type: text, about: 'the pattern, such as `C_T` or `*#_A*`'}
  limits: {type: list, default: [], about: 'the most letters for each `*`, in order'}
  sets:
    type: list
    default: []
    about: 'the letters for each `#`, in order; with none, any letters'
  offset:
    type: any
    default: null
    about: 'the square of its line, from 0, where the pattern starts, stars aside'
  rack:
    type: any
    default: null
    about: 'tiles that must supply the other letters, with `?` for a blank'
  lexicon:
    type: any
    default: enable
    about: '`enable`, the path of a word list, or a list of words'
checks:
  sets:
    that: not sets or len(sets) == template.count('#')
    message: f"`sets` needs one entry for each '#' of {template}, and has {len(sets)}"
let:
  words: word_list(lexicon)
queries:
  matches:
    value:
      filled: template if sets else template.replace('#', '_')
      return: words.matching(pattern(filled, limits=limits, sets=sets), rack=rack)
  count: {value: len(matches)}
  placed_words:  # each fit, with the square of its first letter
    value:
      fitted: pattern(template if sets else template.replace('#', '_'), limits=limits, sets=sets)
      return: >-
        [(word, (offset or 0) + shift) for word in matches for shift in fitted.placements(word)
         if offset is None or offset + shift >= 0]
  compatible_letters:  # for the square of each `#`, the letters that make a word there
    value: >
      {square: {word[square - first] for word, first in placed_words}
       for square, sign in enumerate(template.strip('*'), offset or 0) if sign == '#'}
