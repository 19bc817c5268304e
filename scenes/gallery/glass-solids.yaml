# The five regular solids in glass, circling through a ring: every layer blends in its true order.
size: [1280, 720]
duration: 8s
background: "#141821"

vars:
  turn: 360 * progress

camera: {azimuth: 0, elevation: 28}

world:
  - sphere: {radius: 0.9, fill: "#f7f5f0"}
  - torus: {radius: 3.2, tube_radius: 0.07, fill: "#f7f5f0"}
  - group:
      rotate: {y: turn}
      stroke: "#ffffffc0"
      stroke_width: 1.5
      items:
        - tetrahedron: {radius: 1.3, fill: "#e5484d88", at: [3.2, 0, 0], rotate: {x: turn, z: turn}}
        - hexahedron: {radius: 1.2, fill: "#f5c54288", at: [0.99, 0, 3.04], rotate: {x: turn, z: 30}}
        - octahedron: {radius: 1.2, fill: "#12a59488", at: [-2.59, 0, 1.88], rotate: {z: turn}}
        - dodecahedron: {radius: 1.1, fill: "#2f6fde88", at: [-2.59, 0, -1.88], rotate: {x: -turn}}
        - icosahedron: {radius: 1.1, fill: "#8e5cd988", at: [0.99, 0, -3.04], rotate: {z: -turn}}
