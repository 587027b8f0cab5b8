rules: lits
given:
  rooms: |
    abbbb
    aabbb
    abbac
    abaac
    aaacc
