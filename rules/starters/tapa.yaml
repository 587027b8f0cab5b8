rules: tapa
given:
  grid: |
    .   .   .   .   .
    .   .   .   7   .
    .   .   11  .   .
    .   .   111 .   .
    .   .   .   .   .
