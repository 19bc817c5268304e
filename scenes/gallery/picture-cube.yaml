# A picture cube mixes itself up and comes right again: each picture turns with its pieces.
size: [800, 800]
background: "#f7f5f0"
camera: {azimuth: 38 + 10 * sin(tau * progress), elevation: 28, fov: 24, zoom: 1.05}

world:
  - cube:
      pictures: {U: flower.png, F: sunset.png, R: boat.png, D: flower.png, B: sunset.png, L: boat.png}
      moves: ". . R U F' M . . M' F U' R' ." # A dot is a pause.
      move_time: 0.5s
  - floor: {show: shadows}
