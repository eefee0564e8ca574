# Starhop 0.1.0
game: xiangqi
rules: standard
seats: [2]
seed: 1
threads: 1
minutes: 5
positions: 3000
init: ""
device: auto
checkpoint_seconds: 30
network:
  layers: [32]
selfplay:
  search: nodes=50,hash=1
  opening: 4
  epsilon: 0.02
  temperature: 0
  round_limit: 120
  warmup: 1500
  chunk: 1500
data:
  path: ""
  validation: 0.02
learner:
  batch: 128
  rate: 0.001
  final_rate: 1e-05
  weight_decay: 0.1
  lambda: 0.8
  others: 0.05
  reuse: 6
  replay: 1024
evaluation:
  games: 2
  search: nodes=50,hash=1
  progress_games: 1
  progress_search: nodes=50,hash=1
