# An example with every setting of `starhop selfplay`:
#   scripts/starhop selfplay configs/selfplay.yaml --out data/mixed

game: chinese-checkers
rules: standard
seats: [2, 6]            # successive games take turns through these
seed: 1

# Dealt round the table, and moved up a seat from game to game.
players:
  - best,search=greedy
  - hard

starts: ""               # a file of positions to start from, or a dataset to start from the middle of its games
starts_share: 1          # the fraction of the games that do so
opening: 2               # rounds of random advancing moves
epsilon: 0.005           # the chance of a uniformly drawn move
temperature: 0.05        # of the softmax over the moves' scores; Easy, Normal, Hard and engines have no scores
play_on: true            # go on after the first win, which gives `train --data` exact targets

seat_values: false       # record every seat's value after each move
candidates: false        # record the root moves with their scores and visits

# Only these may change when the job is resumed.
games: 10000
threads: 0
save_seconds: 60         # a shard is closed at least this often
