title: Two tiles swapped
about: The famous swindle of the 15-puzzle, on a smaller tray. No sliding undoes a single swap.
rules: sliding-tiles
given:
  start: |
    1 2 3
    5 4 0
queries:
  everything: {find: reachable}
# Parity allows only half of the 720 arrangements; an independent calculation agrees.
expect:
  route: {found: false}
  everything: {count: 360}
