# Two lettered rectangles turn at different speeds, and go red while they overlap.
title: Two rotating rectangles that turn red while they overlap
size: [520, 360]
frames: 300
background: "#f7f5f0"
defaults:
  text: {align: center, valign: middle}

overlay:
  # All that is in a group turns with it.
  - group:
      at: [255, 97.5]
      angle: 16 + 1.2 * frame
      items:
        - rect: {id: a, size: [150, 75], fill: "#2f6fde"}
        - text: {text: A, size: 32, bold: true, fill: white}
  - group:
      at: [275, 205]
      angle: 28.9 + 5.5 * frame
      items:
        - rect: {id: b, size: [50, 130], fill: "#12a594"}
        - text: {text: B, size: 32, bold: true, fill: white}

  - collide: {between: [a, b], show: [overlap, corners], hit_fill: "#e5484d"}
  - text: {text: A and B overlap, at: [260, 318], bold: true, fill: "#e5484d", visible: "overlap(a, b)"}
  - text: {text: A and B are apart, at: [260, 318], fill: "#6b7280", visible: "not overlap(a, b)"}
