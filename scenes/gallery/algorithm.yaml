# A cube plays any algorithm, with the current move marked: try --set alg="R U R' U'".
title: A cube playing an algorithm
size: [600, 760]
background: "#f7f5f0"
camera: {azimuth: 37, elevation: 31, fov: 20}
light: {from: [0, 2, 1], ambient: 0.88}

vars:
  name: Sune
  alg: "R U R' U R U2 R'"

world:
  - cube:
      id: puzzle
      case: "{alg}"  # start from the state that it solves
      moves: "{alg}"
      delay: 0.6s
      move_time: 0.45s
      move_pause: 0.15s
      colors: yellow-top
      title: "{name}"
      caption: true
  - group: {start: after, duration: 1.2s, items: []}  # rest on the solved cube

overlay:
  - text: {text: "{puzzle.number} / {puzzle.count}", at: [576, 40], align: right, size: 20, fill: "#6b7280"}
