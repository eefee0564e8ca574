# Every setting of `starhop train`, at its default. A file of your own needs only the keys that it changes, and
# `--set learner.batch=512` changes one from the command line.

game: chinese-checkers
rules: standard          # standard, house, ccerl, long-jump or diamond-M-K
seats: [2, 3, 4, 6]      # a network is trained for each
seed: 1
init: ""                 # a player whose networks to start from, such as runs/run-001 or best
best_response: ""        # a PLAYER to train against and be rated against, to measure how far it can be exploited

# Only these five may change when a run is resumed.
minutes: 5               # the whole run, the final table included
positions: 0             # if not 0, train on this many for each network in place of `minutes`; the run is then reproducible
threads: 0               # 0 is one for each core
device: auto             # of learning, and of playing with a policy: cpu, cuda, or auto for cuda if there is one
checkpoint_seconds: 30

network:
  kind: nnue             # a value network played in integers; or with a policy, as in alphazero.yaml, mlp or resnet
  features: plain        # what it sees: plain, or in Chinese Checkers reach, which adds each marble's best jump
  layers: [128]          # 1 to 4 hidden layers, up to 2048 wide; the first is a multiple of 32

selfplay:
  search: search=greedy  # a PLAYER's options
  opponents: []          # who takes the other seats: PLAYERs, self and snapshots, each with an optional ,weight=W
  prioritise: 1          # how strongly to favour the opponents that it does worst against; 0 keeps to the weights
  hand_share: 0          # with no opponents, at four seats and six: the share of the other seats that `hand` plays
  opening: 2             # rounds of random advancing moves
  epsilon: 0.006         # the chance of a uniformly drawn move
  temperature: 0.03      # of the softmax over the moves' scores, in moves of lead
  starts: ""             # a file of positions to start from, or a dataset to start from the middle of its games
  starts_share: 1        # the fraction of the games that do so
  round_limit: 80        # seats that have not finished by then are placed by their distance
  warmup: 500000         # positions played by Normal before the network takes over
  chunk: 32768           # positions that one network gets between updates of its players
  games_at_once: 32      # with a policy: the games that share a thread's calls to the network

data:
  path: []               # datasets or tables to learn from in place of self-play
  validation: 0.02       # the fraction of its games that is held out

learner:
  batch: 1024
  rate: 0.0008           # AdamW's, falling in a straight line to final_rate; with `init` the default is an eighth of this
  final_rate: 0.00001
  weight_decay: 0.01
  lambda: 0.6            # of TD(lambda): 1 learns from the outcome alone, and 0 from the next value alone
  others: 0.05           # the weight in the loss of each other seat's value
  learn_from: []         # seat numbers, players' names or all; if empty, its own seats, or all of a dataset's
  reuse: 1               # samples learnt from for each new position
  replay: 262144         # positions that batches are drawn from

evaluation:
  games: 120             # a cell of the final table
  search: movetime=1     # a PLAYER's options, for the final table
  rating_nodes: 3000     # the most that search has a move in the games that rate the snapshots
  progress_games: 120    # a cell of the measurements made during the run
  progress_search: search=greedy
  solution: ""           # from `starhop solve`: measures how often moves keep the true value; nothing is learnt from it
