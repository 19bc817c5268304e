version: 1
include: style.yaml
frames: 3
defaults: {view: {size: [160, 160]}}
overlay:
  - view: {at: [80, 80], world: [cube: {moves: "[R, U]", move_time: 0.4s}]}
  - view: {at: [240, 80], world: [cube: {case: R U R' U' R' F R2 U' R' U' R U R' F', view: plan, arrows: auto}]}
  - view: {at: [400, 80], world: [cube: {layers: 4, scramble: 7, view: net}]}
  - view: {at: [80, 240], world: [cube: {stage: f2l, setup: R U, turn: R', colors: colorblind}]}
  - view: {at: [240, 240], world: [cube: {layers: 2, explode: 0.4, stickerless: true, highlight: UFR}]}
  - view: {at: [400, 240], world: [cube: {hints: true, labels: faces, colors: {U: gold}}]}
