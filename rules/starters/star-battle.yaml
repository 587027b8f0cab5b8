rules: star-battle
given:
  rooms: |
    aaabb
    acabd
    ccedd
    ccedd
    cdddd
