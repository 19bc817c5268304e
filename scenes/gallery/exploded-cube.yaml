# A cube comes apart into its pieces, turns two layers while it floats, and closes again.
title: An exploded cube
size: [800, 800]
duration: 6s
background: "#f7f5f0"
camera: {elevation: 31, fov: 24}

world:
  - cube:
      explode: {keys: {0.3s: 0, 1.5s: 0.5, 4.5s: 0.5, 5.7s: 0}, ease: smooth}
      moves: "R U U' R'"
      body: "#343a48"
      delay: 1.5s
      move_time: 0.6s
      move_pause: 0.2s
      rotate: {y: -360 * progress}
