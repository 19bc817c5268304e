version: 1
include: style.yaml
frames: 3
camera: {azimuth: 20 + 15 * frame, elevation: 35, fov: 35, zoom: 1.15}
world:
  - grid: {size: [12, 8], at: [0, -1, 0]}
  - axes: {at: [-6, -1, -4], length: 2, ticks: 1, text_size: 9}
  - box: {at: [-4, 0, 2], size: [1, 2, 1], rotate: {z: 20, x: 10}, stroke: ink, behind: dash}
  - sphere: {at: [-2, 0, 2], radius: 0.8, fill: accent}
  - cylinder: {at: [0, 0, 2], radius: 0.5, stroke: ink, fill: teal}
  - cone: {at: [2, 0, 2], radius: 0.7, fill: crimson, opacity: 0.6}
  - torus: {at: [4, 0, 2], radius: 0.7, rotate: [{axis: [1, 0, 1], angle: 40}], fill: gold}
  - tetrahedron: {at: [-4, 0, -1]}
  - hexahedron: {at: [-2, 0, -1], scale: 0.8}
  - octahedron: {at: [0, 0, -1], colors: [red, white]}
  - dodecahedron: {at: [2, 0, -1], opacity: 0.5, stroke: ink}
  - icosahedron: {at: [4, 0, -1]}
  - prism: {at: [-3, 0, -4], points: [[0, 0], [2, 0], [1, 0.6], [1, 2]], depth: 0.5}
  - surface: {at: [2, 1, -4], point: [u, u * v, v], steps: 6}
  - face: {points: [[-5, 0, 3], [-1, 0, 3], [-3, 0.5, 0]], fill: "#8e5cd9a0"}
  - curve: {point: [5.5 + 0.4 * cos(u), u / 6 - 1, 0.4 * sin(u)], u: [0, 6 * pi]}
  - line: {points: [[-5, -1, 4], [0, 0, 4], [1, -1, 4]], dash: 4}
  - arrow: {from: [2, -1, 4], to: [5, -1, 4]}
  - arc: {at: [0, 2, 0], to: 120, head: end}
  - dot: {at: [0, 2, 0], fill: red}
  - label: {at: [0, 2, 0], text: "P_{1}", offset: [14, 10], size: 14}
