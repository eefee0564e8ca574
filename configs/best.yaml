# The run that made the networks in models/:
#   scripts/starhop train configs/best.yaml --run runs/best
# It takes about half an hour of one core.

seed: 2
positions: 110000000

network:
  layers: [256]

learner:
  rate: 0.0006
  final_rate: 0.000005
