# A point, a circle and a rect are swept against a circle and a rect, to find when they hit and how they bounce.
size: [1280, 720]
duration: 6s
background: "#f7f5f0"
vars:
  elasticity: 0.8
  aim: [300, 110 + 35 * sin(tau * progress)]
defaults:
  text: {size: 16}
  collide: {show: [sweep, bounce], interval: 1, elasticity: elasticity}

overlay:
  - text: {text: "Time of impact, at elasticity {elasticity}", at: [48, 60], size: 28}
  - repeat:
      count: 3
      as: column
      items:
        - group:
            at: [48 + 410 * column, 110]
            fill: "#c4c9d4"
            items:
              - circle: {id: "round{column}", at: [260, 140], radius: 72}
              - rect: {id: "block{column}", at: [270, 425], size: [150, 150]}
  - repeat:
      count: 2
      as: row
      items:
        - group:
            at: [48, 110 + 300 * row]
            items:
              - point: {id: "point{row}", at: [30, 50], velocity: aim, fill: "#8e5cd9"}
              - circle: {id: "ball{row}", at: [440, 50], radius: 28, velocity: aim, fill: "#12a594"}
              - rect: {id: "tile{row}", at: [850, 50], size: [60, 44], velocity: aim, fill: "#f08a24"}
  - repeat:
      count: 6
      items:
        - collide: {between: ["{['point', 'ball', 'tile'][i % 3]}{floor(i / 3)}", "{['round', 'block'][floor(i / 3)]}{i % 3}"]}
