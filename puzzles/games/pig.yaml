title: Pig
about: >-
  Throw a die as often as you dare, and add up the throws. Hold, and you bank them. Throw a 1, and
  they are lost. Either ends your turn, and each turn costs 1.
given:
  target: 30
state:
  banked: 0
  at_risk: 0
moves:
  throw:
    if: banked + at_risk < target
    chance: face in range(1, 7)
    then: {at_risk: 0 if face == 1 else at_risk + face}
    cost: 1 if face == 1 else 0
  hold:
    if: at_risk > 0
    then: {banked: banked + at_risk, at_risk: 0}
goal:
  that: banked >= target
  says: Bank {target} in as few turns as you can.
show:
  caption: f'{banked} of {target} banked\n{at_risk} at risk'
queries:
  turns: {find: expected}
  in_two_turns: {find: chance, within: 2}
# From an independent calculation.
expect:
  turns: {cost: 4.098402384}
  in_two_turns: {probability: 0.4211412467}
