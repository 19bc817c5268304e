# Two convex shapes are apart exactly when their shadows leave a gap on one of their edges' normals.
title: The separating-axis test
size: [900, 900]
duration: 12s
background: "#141821"
vars:
  apart: 85 + 45 * cos(2 * tau * progress)

overlay:
  - rect: {id: a, at: [450 - apart, 470], size: [150, 100], angle: 20 + 360 * progress, fill: "#5b93f5"}
  - polygon:
      id: b
      points: [[-70, 50], [80, 40], [-10, -85]]
      at: [450 + apart, 470]
      angle: -360 * progress
      fill: "#f08a24"
  - collide: {between: [a, b], show: [axes, overlap], stroke_width: 2.5}
  - text:
      text: "{if(overlap(a, b), 'The shadows overlap on every axis: the shapes collide', 'One axis shows a gap: the shapes are apart')}"
      at: [450, 60]
      size: 26
      align: center
