# The run that made models/xiangqi-2.safetensors:
#   scripts/starhop train configs/best-xiangqi.yaml --run runs/best-xiangqi
game: xiangqi
seed: 2
positions: 16000000
network:
  layers: [256]
learner:
  replay: 2097152
