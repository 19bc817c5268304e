# A photograph that fills the frame. The benchmark makes the file.
size: [1920, 1080]
frames: 12
background: "#f7f5f0"
vars: {picture: photo.png, zoom: 1.0, turn: 0.0}
overlay:
  - image: {file: "{picture}", at: [960, 540], scale: zoom, angle: turn}
