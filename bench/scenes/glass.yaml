# Many translucent faces, eight deep on average.
size: [1920, 1080]
frames: 12
background: "#f7f5f0"
camera: {at: [0, 0, 10], projection: orthographic, height: 9}
world:
  - repeat:
      count: 1000
      items:
        - face:
            points: [[-0.6, -0.5, 0], [0.6, -0.5, 0], [0.6, 0.5, 0], [-0.6, 0.5, 0]]
            at: [16 * random(3 * i) - 8, 9 * random(3 * i + 1) - 4.5, i / 1000]
            rotate: {z: 37 * i + 3 * frame}
            fill: hsl(360 * random(3 * i + 2), 0.7, 0.5)
            opacity: 0.35
