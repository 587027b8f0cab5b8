title: Dice
about: >-
  Roll and turn an ordinary die, adding up the number on top at the start and after every command.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/0502
  read:
    n: int
    commands: word[n]
  until: n == 0
  print: game.final.total
let:
  letters: (''.join(command[0] for command in commands))  # North is N, Right is R, and so on
state:
  cube: die()
  total: die().top
  done: 0
moves:
  obey:
    let:
      turned: cube.run(letters[done])
    then:
      cube: turned
      total: total + turned.top
      done: done + 1
queries:
  game: {find: simulate, steps: n}
