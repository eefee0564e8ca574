# An example with every setting of `starhop arena`:
#   scripts/starhop arena configs/arena.yaml --out tournaments/first

game: chinese-checkers
rules: standard
seats: [2, 6]            # a tournament for each
seed: 1

players:
  - best
  - best,search=greedy
  - hand
  - hard
format: round-robin      # or gauntlet: the first player against the rest
movetime: 1              # milliseconds, for players with no limit of their own; 0 leaves them at 50,000 nodes
tc: ""                   # in place of that, a clock: [MOVES/]SECONDS[+INCREMENT], such as 10+0.1

opening: 2               # rounds of random advancing moves; with a file of openings, 0 unless given
openings: ""             # a file with a position on each line, as text, EPD or CCERL's JSON, or a PGN book

# End a game once its players' scores agree. SCORE is in hundredths of the game's unit.
resign: ""               # MOVES,SCORE, such as 3,600
draw: ""                 # AFTER,MOVES,SCORE, such as 40,8,10

# With two players, stop as soon as the first is shown to lead by one or the other of two amounts.
sprt:
  # elo: 0,20
  alpha: 0.05
  beta: 0.05
  model: logistic        # or normalised, for two seats

# Only these may change when the tournament is resumed.
games: 600               # for each number of seats
anchor: hard             # the player rated 0
threads: 0
engine_log: ""           # a file for all that is said to and by outside engines
save_seconds: 60
