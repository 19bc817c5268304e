# A ripple, drawn from its formula with a colour map and axes.
size: [1280, 720]
duration: 4s
background: "#f7f5f0"

camera: {azimuth: 218, elevation: 28, projection: orthographic}

world:
  - surface:
      y: 3 * cos((x^2 + z^2) / 4 - 2 * pi * progress) * exp(-(x^2 + z^2) / 12)
      x: [-6, 6]
      z: [-6, 6]
      steps: 72
      colors: viridis
      color_range: [-2, 2.5]
      stroke: "#1f243028"
      stroke_width: 0.75
  - grid: {at: [0, -3, 0], size: 12, step: 2}
  - axes: {x: [-6, 6], y: [0, 0], z: [-6, 6], origin: [-6, -3, -6], ticks: 2, text_size: 16}
  - axes: {x: [0, 0], y: [-3, 2], z: [0, 0], origin: [6, -3, -6], ticks: 1, text_size: 16}

overlay:
  - text: {text: "y = 3 e^{−r²/12} cos(r²/4 − ωt)", at: [40, 56], size: 24}
