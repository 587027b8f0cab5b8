rules: hitori
given:
  grid: |
    3314
    1422
    4321
    2442
