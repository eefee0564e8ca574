# The run that made the networks in models/ for four and six seats:
#   scripts/starhop train configs/best-crowded.yaml --run runs/best-crowded
seats: [4, 6]
seed: 2
positions: 450000000
network:
  layers: [256]
learner:
  rate: 0.0005
  final_rate: 0.000003
