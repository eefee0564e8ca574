# Makes the networks in models/long-jump from the standard ones, which `best` is while that folder is moved away:
#   scripts/starhop train configs/best-long-jump.yaml --run runs/best-long-jump

rules: long-jump
init: best
positions: 40000000

learner:
  rate: 0.0004
  final_rate: 0.000003
