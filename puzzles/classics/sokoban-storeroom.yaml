title: The storeroom
about: Three boxes and three targets.
rules: sokoban
given:
  map: |
    ########
    #   #  #
    # $  $ #
    #  .#$ #
    #@ . . #
    ########
# The step count agrees with a separate breadth-first search.
expect:
  route: {cost: 27}
