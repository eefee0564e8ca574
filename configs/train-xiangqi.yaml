# Xiangqi's defaults for `starhop train`, where they differ from those of train.yaml. They are built into the program, so
# `--game xiangqi` gives them too.

game: xiangqi

selfplay:
  search: nodes=400,hash=1  # one ply is blind to recaptures
  opening: 4                # every game has the same start
  epsilon: 0.02
  temperature: 0
  round_limit: 120
  warmup: 400000            # played by the hand-written evaluation
  chunk: 8192               # searched games come slowly

learner:
  rate: 0.001
  weight_decay: 0.1         # against overfitting, since each position is learnt from several times
  lambda: 0.8
  reuse: 6                  # positions cost more than steps here
  replay: 1048576

evaluation:                 # a game takes far longer than one of Chinese Checkers
  games: 40
  search: movetime=10
  rating_nodes: 2000
  progress_games: 4
  progress_search: nodes=2000,hash=1
