rules: kakuro
given:
  grid: |
    #     #     13\   14\   17\
    #     \12   .     .     .
    #     10\13 .     .     .
    \23   .     .     .     #
    \6    .     .     .     #
