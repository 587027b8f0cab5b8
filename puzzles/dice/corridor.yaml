title: No room to turn
about: >-
  In a corridor with no loop, going back undoes each roll, so only one face can ever be on top at G.
  It is not the 6.
rules: rolling-die
given:
  map: |
    S..####
    ##.####
    ##....G
queries:
  any_face:
    find: shortest
    goal: board[at] == 'G'
  face_at_the_end: {value: any_face.final.cube.top}
# From an independent calculation.
expect:
  route: {found: false}
  face_at_the_end: 1
