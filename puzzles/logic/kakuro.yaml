title: Kakuro
about: >-
  Write a digit from 1 to 9 in each white cell. The digits of a run, across or down, are all
  different, and add up to the clue before it.
rules: kakuro
given:
  grid: |
    #     3\    17\   27\   10\   #     12\   10\
    \18   .     .     .     .     \13   .     .
    \14   .     .     .     .     29\5  .     .
    #     #     10\15 .     .     .     .     .
    #     7\11  .     .     20\3  .     .     #
    \24   .     .     .     .     .     3\    4\
    \5    .     .     \19   .     .     .     .
    \4    .     .     \21   .     .     .     .
expect:
  check: {unique: true}
  solved:
    - '########'
    - '#1962#67'
    - '#2813#32'
    - '###45321'
    - '##29#21#'
    - '#24738##'
    - '#41#9721'
    - '#13#8913'
