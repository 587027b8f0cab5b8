title: The storeroom
about: Three boxes and three targets. The step count agrees with a separate breadth-first search.
rules: sokoban
given:
  map: |
    ########
    #   #  #
    # $  $ #
    #  .#$ #
    #@ . . #
    ########
expect:
  route: {cost: 27}
