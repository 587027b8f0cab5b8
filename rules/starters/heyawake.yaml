rules: heyawake
given:
  grid: |
    ....2
    1.20.
    .....
    1....
    .....
  rooms: |
    aaaab
    ccdeb
    ccdeb
    ffdeb
    ffdeg
