title: Roll and turn a die
about: Take a die, from its faces or folded from a net, and follow a sequence of commands.
needs:
  faces:
    type: list
    default: null
    about: the labels on top, bottom, north, south, east and west; by default 1, 6, 5, 2, 3, 4
  net:
    type: rows
    default: null
    about: six labels to fold, with a dot for no square, in place of `faces`
  commands:
    type: text
    default: ''
    about: N, S, E and W roll the die, and R and L turn it
checks:
  six_faces:
    that: not faces or len(faces) == 6
    message: f'a die has six faces, and `faces` has {len(faces)}'
let:
  cube:
    if net is None: die(*faces or [])
    if faces is None: fold(net)
    return: error('give `faces` or `net`, not both')
  rolled: cube.run(commands)
queries:
  top: {value: rolled.top}
  final: {value: rolled}
