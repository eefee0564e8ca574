# The run that made the networks in models/ for two and three seats:
#   scripts/starhop train configs/best.yaml --run runs/best
seats: [2, 3]
seed: 2
positions: 110000000
network:
  layers: [256]
learner:
  rate: 0.0006
  final_rate: 0.000005
