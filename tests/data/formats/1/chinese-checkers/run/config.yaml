# Starhop 0.1.0
game: chinese-checkers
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
  search: search=greedy
  opening: 2
  epsilon: 0.006
  temperature: 0.03
  round_limit: 80
  warmup: 1500
  chunk: 1500
data:
  path: ""
  validation: 0.02
learner:
  batch: 128
  rate: 0.0008
  final_rate: 1e-05
  weight_decay: 0.01
  lambda: 0.6
  others: 0.05
  reuse: 1
  replay: 1024
evaluation:
  games: 2
  search: nodes=50,hash=1
  progress_games: 1
  progress_search: search=greedy
