# Equal balls swap velocities, so as many leave the row as struck it; try --set lifted=1, 2 or 3.
title: Newton's cradle
size: [960, 600]
fps: 60
duration: 1.6s
background: "#141821"
vars:
  lifted: 2
  reach: 120
  # How far each simulated ball is from its place in the row, from -1 to 1.
  offsets: ([b0.at.x, b1.at.x, b2.at.x, b3.at.x, b4.at.x] - (352 + 64 * range(5))) / reach

overlay:
  # The physics: five balls on a rail, where the end walls stand in for gravity.
  - simulate:
      walls: [320 - reach, 480, 640 + reach, 560]
      stroke: "#394052"
      flash: {time: 0.15s}
      balls:
        - repeat:
            count: 5
            items:
              - circle:
                  id: "b{i}"
                  at: [352 + 64 * i - reach * (i < lifted), 520]
                  radius: 32
                  velocity: [300 * (i < lifted), 0]
                  fill: "#394052"

  # Each pendulum follows the ball below it.
  - repeat:
      count: 5
      items:
        - group:
            at: [352 + 64 * i, 70]
            angle: "-36 * sin(offsets[i] * pi / 2)"
            items:
              - segment: {from: [0, 0], to: [0, 300], stroke: "#6b7280"}
              - circle: {at: [0, 320], radius: 32, fill: "if(abs(offsets[i]) > 0.001, '#f5c542', '#c4c9d4')"}
              - arc: {at: [0, 320], radius: 23, from: 200, to: 250, stroke: white, stroke_width: 4, opacity: 0.7}
  - rect: {at: [480, 66], size: [380, 14], corner_radius: 7, fill: "#f7f5f0"}
