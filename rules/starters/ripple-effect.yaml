rules: ripple-effect
given:
  grid: |
    ....
    ....
    ....
    ...2
  rooms: |
    aabb
    aabc
    debf
    ddff
