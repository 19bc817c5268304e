# Many small moving circles.
size: [1920, 1080]
frames: 30
background: "#f7f5f0"
vars: {count: 2000}
overlay:
  - repeat:
      count: count
      items:
        - circle:
            at: [(width * random(5 * i) + 3 * frame) % width, height * random(5 * i + 1)]
            radius: 4 + 8 * random(5 * i + 2)
            fill: hsl(360 * random(5 * i + 3), 0.7, 0.5)
