version: 1
size: [480, 140]
frames: 2
fps: 4
camera: {azimuth: 10, elevation: 15}
defaults: {mesh: {fit: 1.5}}
world:
  - mesh: {file: turning.glb, at: [-5, 0, 0], animation: Turn, loop: true, time: t + 0.1}
  - mesh: {file: part.3mf, at: [-3, 0, 0], up: z, crease: 20}
  - mesh: {file: quad.obj, at: [-1, 0, 0]}
  - mesh: {file: quad.obj, at: [1, 0, 0], textures: false}
  - mesh: {file: "cloud{frame:01d}.ply", at: [3, 0, 0], dot_radius: 4}
  - mesh:
      at: [5, 0, 0]
      vertices: [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 1]]
      faces: [[0, 1, 2], [0, 2, 3]]
      face_colors: [gold, teal]
