# Reproduces the Chinese Checkers networks in models/:
#   scripts/starhop train configs/best.yaml --run runs/best
seed: 2
positions: 450000000
network:
  layers: [256]
learner:
  rate: 0.0005
  final_rate: 0.000003
