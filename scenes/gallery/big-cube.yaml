# A cube of 17 layers twists into a cube within a cube within a cube.
title: A 17-layer cube turning into a pattern of nested cubes
size: [900, 900]
background: "#141821"
camera: {azimuth: 30 + 15 * progress, elevation: 31, fov: 22}
light: {from: [0, 2, 1], ambient: 0.8}

world:
  - cube:
      layers: 17
      body: "#05060a"
      move_time: 0.25s
      delay: 0.4s
      # One pattern, made at three depths.
      moves: |
        2f 2l 2f 2u' 2r 2u 2f2 2l2 2u' 2l' 2b 2d' 2b' 2l2 2u
        5f 5l 5f 5u' 5r 5u 5f2 5l2 5u' 5l' 5b 5d' 5b' 5l2 5u
        8f 8l 8f 8u' 8r 8u 8f2 8l2 8u' 8l' 8b 8d' 8b' 8l2 8u
  - group: {start: after, duration: 2s, items: []}  # rest on the pattern
