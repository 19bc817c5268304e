# Any glTF, 3MF, OBJ, STL or PLY model on a turntable: give yours with --set model=FILE, and up=z if it lies down.
size: [960, 720]
duration: 6s
background: "#f7f5f0"

vars:
  model: rocket.ply
  up: y

camera: {elevation: 18}

world:
  - mesh:
      file: "{model}"
      up: "{up}"
      fit: 2
      rotate: {y: 360 * progress}
      gloss: 0.3
      shininess: 60
  - floor: {show: shadows}
