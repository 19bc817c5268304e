# A ball bounces through a ring as the sun swings round; shadows soften with distance.
size: [1280, 720]
duration: 8s
background: "#f7f5f0"
vars: {sun: -1.25 * cos(tau * progress)}
camera: {azimuth: 16, elevation: 24, fov: 24, zoom: 1.08}
light:
  ambient: 0.52
  sources:
    - {from: [2 * sin(sun), 1.9, 2 * cos(sun)], color: "#ffe9c4", softness: 7}
    - {from: [1, 2, 4], color: "#9fbcff", strength: 0.6}

defaults:
  sphere: {gloss: 0.5, shininess: 60}
world:
  - floor: {fill: "#fbf8f2"}
  - repeat:
      count: 4
      items:
        - box: {size: [0.6, 0.45 * (i + 1), 1.5], at: [-1.9 - 0.6 * i, 0.225 * (i + 1), -0.4], fill: "#4a86f0"}
  - sphere: {radius: 0.42, at: [-3.7, 2.22, -0.4], fill: "#f7f5f0"}
  - torus: {radius: 0.95, tube_radius: 0.17, at: [0.2, 1.15, 0], rotate: {z: 14}, fill: "#ffc233", gloss: 0.5}
  - sphere: {radius: 0.5, at: [0.2, 0.5 + 1.8 * abs(sin(4 * pi * progress)), 0], fill: "#f0524f"}
  - cone: {radius: 0.7, height: 2.2, at: [2.7, 1.1, -0.7], fill: "#14b8a2", gloss: 0.2}
  - icosahedron: {radius: 0.55, at: [2.3, 0.437, 1.4], rotate: {x: 20.9}, fill: "#9a6cf0"}
