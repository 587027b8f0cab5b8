title: One missionary and one cannibal too many
about: With four of each and the same boat for two, the river cannot be crossed at all.
rules: missionaries.yaml
given:
  each: 4
# That it cannot be done is well known; an independent calculation agrees.
expect:
  plans: {found: false}
