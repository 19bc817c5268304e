# A point, a circle and a rect are swept against a circle and a rect, to find when they hit and how they bounce.
title: Time of impact, axis and bounce for six pairs of shapes
size: [1280, 720]
duration: 6s
background: "#f7f5f0"
vars:
  elasticity: 0.8
  aim: [300, 85 + 30 * sin(tau * progress)]
  movers: [point0, ball0, tile0, point1, ball1, tile1]
  targets: [round0, round1, round2, block0, block1, block2]

overlay:
  - text: {text: "Time of impact, at elasticity {elasticity}", at: [48, 60], size: 28}
  - repeat:
      count: 3
      items:
        - circle: {id: "round{i}", at: [308 + 410 * i, 240], radius: 72, fill: "#c4c9d4"}
        - rect: {id: "block{i}", at: [318 + 410 * i, 535], size: 150, fill: "#c4c9d4"}
  - repeat:
      count: 2
      items:
        - group:
            at: [78, 150 + 310 * i]
            items:
              - point: {id: "point{i}", velocity: aim, fill: "#8e5cd9"}
              - circle: {id: "ball{i}", at: [410, 0], radius: 28, velocity: aim, fill: "#12a594"}
              - rect: {id: "tile{i}", at: [820, 0], size: [60, 44], velocity: aim, fill: "#f08a24"}
  - repeat:
      count: 6
      items:
        - collide: {between: ["{movers[i]}", "{targets[i]}"], show: [sweep, bounce], elasticity: elasticity}
        - text:
            text: |-
              axis {impact(movers[i], targets[i], 1).normal:.2f}, {impact(movers[i], targets[i], 1).axis}
              bounce {impact(movers[i], targets[i], 1, elasticity).bounce:.0f} px/s
            at: [48 + 410 * (i % 3), 344 + 298 * floor(i / 3)]
            size: 17
            fill: "#6b7280"
