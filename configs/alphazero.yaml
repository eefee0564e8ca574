# AlphaZero: a network with a policy learns from its own tree search (docs/alphazero.md).
#   scripts/starhop train configs/alphazero.yaml --seats 4 --minutes 15
# Other keys are as in train.yaml. But for `seats`, these are also the defaults of any run whose network has a policy.

seats: [2]

network:
  kind: mlp            # or resnet, where each of `layers` is the channels of one residual block
  layers: [256, 256]

selfplay:
  # Or PUCT: search=mcts,simulations=200,root_noise=0.25
  search: search=gumbel,simulations=16,root_noise=1,exploration=2.5
  hand_share: 0.7      # or at four seats and six it learns to count on marbles that the opposite seat leaves at home
  temperature: 0       # the root noise explores
  warmup: 200000       # positions played by Normal, or in Xiangqi by the hand-written evaluation
  chunk: 8192

learner:
  batch: 256
  rate: 0.002
  others: 0.5          # the search backs up every seat's value
  reuse: 2
  replay: 131072

evaluation:
  games: 60
  search: simulations=200
  rating_nodes: 6000
  progress_games: 32
  progress_search: search=greedy
