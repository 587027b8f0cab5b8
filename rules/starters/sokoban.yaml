rules: sokoban
given:
  map: |
    ######
    #    #
    #@$$ #
    # .. #
    ######
