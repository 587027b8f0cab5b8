title: Scrabble
about: Find the highest-scoring dictionary word that a rack can spell; the earliest wins a tie.
judge:
  url: https://www.codingame.com/training/medium/scrabble
  read:
    n: int
    dictionary: word[n]
    rack: word
  print: max(playable, key=score)
given:
  letters_worth: {1: eaionrtlsu, 2: dg, 3: bcmp, 4: fhvwy, 5: k, 8: jx, 10: qz}
let:
  points: >-
    {letter: worth for worth, letters in letters_worth.items() for letter in letters}
  score(word): sum(points[letter] for letter in word)
  on_rack(word): >-
    set(word) <= letters_held and all(word.count(letter) <= rack.count(letter) for letter in word)
  letters_held: set(rack)
  playable: ([word for word in dictionary if len(word) <= len(rack) and on_rack(word)])
