# Balls pour from a funnel through rows of pegs, and pile up in a bell curve.
title: A Galton board
size: [600, 900]
duration: 24s
background: "#141821"

overlay:
  - simulate:
      gravity: [0, 700]
      elasticity: 0.3
      balls:
        - scatter:
            count: 500
            radius: 4
            speed: 0
            within: [90, 10, 510, 100]
            color: mix("#f5c542", "#e5484d", index / 500)
      obstacles:
        - segment: {from: [70, 100], to: [289, 190], stroke: "#c4c9d4"}
        - segment: {from: [530, 100], to: [311, 190], stroke: "#c4c9d4"}
        - repeat:
            count: 12
            as: row
            items:
              - repeat:
                  count: 19 + row % 2
                  items:
                    - circle: {at: [30 + 30 * i - 15 * (row % 2), 225 + 26 * row], radius: 6, fill: "#6b7280"}
        - repeat:
            count: 19
            items:
              - segment: {from: [30 + 30 * i, 540], to: [30 + 30 * i, 900], stroke: "#394052"}
