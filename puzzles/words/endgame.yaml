title: A Scrabble endgame
about: >-
  The bag is empty, and each side has four tiles. The highest score, PET, is not the best play: PEG
  keeps a way out for the next turn.
rules: scrabble-endgame
given:
  board: |
    ......IDEA....K
    ........OM...WE
    ......CYNIC..AI
    ..........HOVER
    ........LOAD...
    .......GOWD....
    .....P.AXES....
    ....JUGS.....AY
    ....ET..NITERIE
    .QUETZALES.....
    .U..E..U.......
    AORIST.MaFTIR..
    .I.....BIO.....
    .N.....ENHALOED
    .......R..BORNe
  rack: PGLF
  opponent: ATNV
expect:
  endgame: {margin: 8, best_moves: [L8 PEG]}
