# A player as a file, which can stand wherever a PLAYER does:
#   scripts/starhop eval configs/player.yaml
# docs/players.md lists the options. A path here is taken from this file's folder.

player: best
name: tree-search
search: mcts
exploration: 1.0
nodes: 20000
