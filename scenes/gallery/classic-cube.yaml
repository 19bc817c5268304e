# The textbook tumbling cube: 54 flat quads, painted back to front by their centres.
size: [400, 400]
fps: 20
frames: 63                # a whole turn, at 0.1 radian a frame

# A unit is a pixel, and the origin lands 120 pixels from the left and from the top.
camera: {projection: orthographic, height: 400, at: [80, -80, 400], look_at: [80, -80, 0]}
light: none
sort: centroid

vars:
  turn: deg(0.1 * frame)
  colors: [green, red, blue, orange, white, yellow]
  sides: [[0, 0], [0, 90], [0, 180], [0, 270], [-90, 0], [90, 0]]   # turns about x and y

world:
  - group:
      rotate: {z: turn, x: turn}
      stroke: black
      items:
        - repeat:
            count: 54
            items:
              - group:
                  rotate: {x: "sides[floor(i / 9)][0]", y: "sides[floor(i / 9)][1]"}
                  fill: colors[floor(i / 9)]
                  items:
                    - face:
                        points: [[-20, -20, 0], [20, -20, 0], [20, 20, 0], [-20, 20, 0]]
                        at: [40 * (i % 3 - 1), 40 * (floor(i / 3) % 3 - 1), 60]
