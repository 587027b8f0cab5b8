rules: hex-route
given:
  map: |
    S.f~.
    .hf~.
    ..h.G
