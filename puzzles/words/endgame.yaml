title: A Scrabble endgame
about: >-
  The bag is empty. You hold P G L F, and your opponent holds A T N V. Which play gives you the best
  spread? It is not the one with the highest score.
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
# PET scores most, but PEG keeps a way out for the next turn.
expect:
  endgame: {margin: 8, best_moves: [L8 PEG]}
