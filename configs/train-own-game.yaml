# The defaults for `train` in a game of your own (docs/own-game.md), where they differ from those of train.yaml.

network:
  layers: [256]

selfplay:
  epsilon: 0.1
  temperature: 0.2
  round_limit: 150
  warmup: 50000             # played by Normal

learner:
  rate: 0.002
  lambda: 0.5

evaluation:
  progress_games: 24        # Hard takes far longer than in Chinese Checkers
  progress_search: nodes=2000
