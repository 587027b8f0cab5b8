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
