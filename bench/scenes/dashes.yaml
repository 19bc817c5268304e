# Thick dashed lines and rings, with round ends.
size: [1920, 1080]
frames: 12
background: "#f7f5f0"
defaults:
  segment: {stroke: "#2f6fde", stroke_width: 14, dash: [30, 26], cap: round}
  circle: {fill: none, stroke: "#e5484d", stroke_width: 10, dash: [24, 20], cap: round}
overlay:
  - repeat:
      count: 20
      items:
        - segment: {from: [0, 54 * i], to: [width, height - 54 * i], dash_offset: 4 * frame}
        - circle: {at: [960, 540], radius: 40 + 25 * i, dash_offset: 4 * frame}
