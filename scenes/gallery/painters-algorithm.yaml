# The painter's algorithm: the cube's 54 squares are painted one by one, from the farthest to the nearest.
size: [1280, 720]
duration: 11s
background: "#f7f5f0"

vars:
  painted: clamp(6 * (t - 0.5), 0, 54)   # six a second; a fraction fades the next one in
  colors: ["#12a594", "#e5484d", "#2f6fde", "#f08a24", white, "#f5c542"]
  sides: [[0, 0], [0, 90], [0, 180], [0, 270], [-90, 0], [90, 0]]   # turns about x and y

overlay:
  - view:
      at: [850, 360]
      size: [760, 720]
      camera: {azimuth: 33, elevation: 24}
      sort: {method: centroid, first: painted, numbers: true}
      world:
        - repeat:
            count: 54
            items:
              - group:
                  rotate: {x: "sides[floor(i / 9)][0]", y: "sides[floor(i / 9)][1]"}
                  items:
                    - face:
                        points: [[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]]
                        at: [i % 3 - 1, floor(i / 3) % 3 - 1, 1.5]
                        fill: colors[floor(i / 9)]
                        stroke: "#1f2430"
                        stroke_width: 2.5

  - text: {text: "The painter's\nalgorithm", at: [80, 250], size: 48, bold: true, line_height: 1.1}
  - text: {text: "Sort the faces by depth,\nthen paint the farthest first.", at: [80, 360], size: 22, fill: "#6b7280"}
  - text: {text: "{ceil(painted)} of 54", at: [80, 470], size: 32, fill: "#2f6fde"}
