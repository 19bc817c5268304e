# Balls pour from a funnel through rows of pegs, and pile up in a bell curve.
title: A Galton board
size: [600, 900]
duration: 18s
background: "#141821"
vars:
  seed: 1

overlay:
  - simulate:
      gravity: [0, 700]
      elasticity: 0.25
      balls:
        - scatter:
            count: 700
            radius: [3.5, 4]
            speed: 0
            seed: seed
            within: [10, 10, 590, 125]
            color: mix("#f5c542", "#e5484d", index / 700)
      obstacles:
        - segment: {from: [0, 125], to: [284, 250], stroke: "#c4c9d4"}
        - segment: {from: [600, 125], to: [316, 250], stroke: "#c4c9d4"}
        - repeat:
            count: 12
            as: row
            items:
              - repeat:
                  count: 19 - row % 2
                  items:
                    - circle: {at: [30 + 30 * i + 15 * (row % 2), 300 + 24 * row], radius: 8, fill: "#394052"}
        - repeat:
            count: 19
            items:
              - segment: {from: [30 + 30 * i, 590], to: [30 + 30 * i, 900], stroke: "#394052"}
