# A lit ring of small faces, in exact order.
size: [1920, 1080]
frames: 12
background: "#f7f5f0"
vars: {count: 100000}
camera: {at: [0, 0, 6], fov: 29}
world:
  - torus:
      tube_radius: 0.42
      sides: round(sqrt(2 * count))
      fill: "#f08a24"
      rotate: {x: 40 + 100 * progress, y: 15 + 160 * progress}
