# The cube item in mid-turn, lit and with rounded stickers.
size: [1920, 1080]
frames: 12
background: "#f7f5f0"
vars: {layers: 3}
world:
  - cube: {layers: layers, moves: "R U'", move_time: 0.21s, rotate: {y: 40 * progress}}
