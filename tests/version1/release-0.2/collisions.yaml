version: 1
size: [640, 400]
fps: 2
frames: 2
overlay:
  - capsule: {id: a, from: [40, 50], to: [80, 70], radius: 16}
  - ellipse: {id: b, at: [100, 80], size: [60, 30], angle: -20, fill: gold}
  - rect: {id: c, at: [70, 260], size: [50, 30], angle: 20}
  - polygon: {id: d, at: [135, 240], points: [[-25, 20], [25, 15], [0, -25]], fill: teal}
  - minkowski: {between: [a, b], origin: [230, 80], zoom: 0.6}
  - gjk: {between: [c, d], origin: [420, 60], step: 1.5 + t}
  - epa: {id: deep, between: [a, b], origin: [560, 80], step: 2, labels: false, colors: {line: navy}}
  - text: {text: "{deep.caption}", at: [200, 150], size: 11}
  - separating_axes: {between: [c, d], step: 2, text_size: 9}
  - visibility: {from: [30, 150], against: [a, b, c, d], length: 110}
  - ray: {from: [30, 150], toward: [70, 260], against: [a, b, c, d], bounces: 1, count: 2, spread: 10, length: 170}
  - broad_phase: {between: [a, b, c, d], method: quadtree, capacity: 2, within: [10, 20, 180, 300]}
  - line: {points: "hull(corners(d))", closed: true}
  - simulate:
      walls: [300, 180, 630, 390]
      stroke: gray
      gravity: [0, 400]
      show: [contacts, forces, impulses, centers]
      recolor: mutual
      bodies:
        - circle: {id: bob, at: [320, 230], radius: 10, mass: 50, spin: 90}
        - rect: {id: weight, at: [440, 240], size: 24, corner_radius: 4, friction: 0.2}
        - capsule: {id: plank, from: [480, 350], to: [600, 350], radius: 5}
        - ellipse: {id: egg, at: [570, 230], size: [30, 18], elasticity: 0.5}
        - polygon: {at: [500, 310], points: [[-15, 10], [0, -15], [15, 10], [0, 3]]}
      joints:
        - rod: {between: [bob, [370, 190]]}
        - spring: {between: [weight, [440, 190]], length: 40, damping: 1}
        - rope: {between: [egg, [590, 190]], length: 70}
        - hinge: {between: [plank, [540, 350]]}
      obstacles: [ellipse: {at: [370, 360], size: [60, 20], spin: 30}]
