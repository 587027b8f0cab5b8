title: The Soma cube
about: Build a cube from Piet Hein's seven pieces. Its three layers are drawn side by side.
rules: packing
given:
  grid: |
    ...
    ...
    ...
  layers: 3
  pieces: [VV/V., LLL/L.., TTT/.T., ZZ./.ZZ, AA/A.|../A., BB/B.|.B/.., PP/P.|P./..]
# J. H. Conway and M. J. T. Guy counted these in 1961.
expect:
  ways: {count: 240}
