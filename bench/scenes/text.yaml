# A page of small text.
size: [1920, 1080]
frames: 12
background: "#f7f5f0"
vars:
  count: 50
  line: Sort by depth first, then repair where faces overlap; a frame is the same on every machine.
overlay:
  - repeat:
      count: count
      items:
        - text: {text: "{i + frame} {line} {line}", at: [30, 24 + 1040 * i / count], size: 19}
