version: 1
size: [480, 240]
camera: {up: y, azimuth: 0, elevation: 25}
light:
  ambient: 0.4
  shadows: true
  sources: [{from: [-1, 2, 1], softness: 8}, {at: [3, 3, 2], color: gold, strength: 0.4, reach: 6, radius: 0.2}]
world:
  - floor: {size: [12, 6], texture: checks.png, tiles: 2, wrap: mirror, filter: nearest, opacity: 0.3}
  - sphere: {at: [-4.5, 0, -1], gloss: 0.5, shininess: 60, texture: ramp.jpg}
  - torus: {at: [-1.8, 0, -1], radius: 0.9, shading: corners, stroke: black, edges: silhouette}
  - cone: {at: [0.6, 0, -1], show: normals, casts_shadow: false}
  - cylinder: {at: [2.6, 0, -1], radius: 0.6, show: depth, shading: flat}
  - face: {points: [[3.6, -1, -1], [5.6, -1, -1], [4.6, 1, -1]], colors: [red, lime, blue]}
  - face: {points: [[-5, -1, 2], [-4, -1, 2], [-4, 0, 2]], texture: checks.png, uv: [[0, 0], [1, 0], [1, 1]]}
  - surface: {y: x * z, at: [-2.5, -0.4, 2], scale: 0.5, steps: 6, crease: 70, matrix: [[1, 0.4], [0, 1]]}
  - text: {text: Flat, at: [-1.5, -1, 2], size: 30, pixels: 50}
  - math: {tex: '\pi r^2', at: [0.2, -1, 2], size: 70}
  - path: {d: M0 0 q50 -120 100 0, at: [1.8, -1, 2], stroke_width: 8, head: end}
  - cube: {at: [4.2, -0.5, 2], scale: 0.33, pictures: {F: ramp.jpg}, logo: checks.png, case: x U, tilted: true}
