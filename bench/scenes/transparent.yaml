# The cube's scene, on a transparent background.
include: [cube.yaml]
background: transparent
