title: The light that will not go out
about: >-
  On a 4 by 4 board only one pattern in 16 can be cleared, and a single lit corner is not among
  them.
rules: lights-out.yaml
given:
  lights: |
    *...
    ....
    ....
    ....
# From an independent calculation.
expect:
  plans: {found: false}
  everything: {count: 4096}
