version: 1
include: style.yaml
frames: 3
overlay:
  - rect: {id: a, at: [70, 70], size: [90, 40], angle: 16 + 20 * frame, fill: steelblue}
  - circle: {id: b, at: [120, 90], radius: 26, fill: accent}
  - polygon: {id: c, points: [[170, 30], [240, 60], [170, 120], [195, 70]], fill: teal, velocity: [-60, 0]}
  - collide: {between: [a, b, c], show: [bounds, overlap, contact, normal], hit_fill: salmon}
  - segment: {from: [270, 30], to: [330, 60], stroke: ink, stroke_width: 6, cap: round}
  - point: {at: [280, 70]}
  - rect: {at: [410, 50], size: [80, 50], corner_radius: 12, fill: none, stroke: ink, dash: [8, 4]}
  - arrow: {from: [270, 110], to: [350, 90], bend: 20}
  - line: {points: [[370, 120], [400, 90], [430, 120], [460, 90]], smooth: true, trim: 0.4 + 0.3 * frame}
  - arc: {at: [40, 180], radius: 24, to: 250}
  - curve: {point: [90 + 60 * u, 180 + 20 * sin(9 * u)]}
  - text: {text: "Wrapped x^{2} and v_{0}, {overlap(a, b)}", at: [20, 240], wrap: 130, bold: true, box: white}
  - axes: {at: [250, 230], size: [110, 110], x: [0, 6], y: [-1, 1], plot: {y: sin(x)}, text_size: 10}
  - simulate:
      walls: [350, 160, 470, 300]
      gravity: [0, 300]
      elasticity: 0.9
      balls: [circle: {at: [380, 180], radius: 10, velocity: [90, 0], fill: red}, scatter: {count: 5, radius: [5, 8], seed: 1}]
      obstacles: [segment: {from: [350, 260], to: [420, 280]}]
