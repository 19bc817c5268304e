# One circle passes through another, and the colours follow the circle test and the box test.
title: One circle passing through another
size: [512, 512]
duration: 6s
vars:
  hit: overlap(big, small)
  color: if(hit, "#e5484d", "#12a572")
background: mix("#fbfaf7", color, 0.12)

overlay:
  - circle: {id: big, at: [256, 256], radius: 100, fill: "mix(color, white, 0.3)"}
  - circle:
      id: small
      at: [256 - 180 * cos(tau * progress), 256 + 130 * cos(tau * progress) - 45 * sin(tau * progress)]
      radius: 50
      fill: color
      stroke: white
  - collide: {between: [big, small], show: [bounds, contact], colors: {hit: "#5b2fa8"}}
  - text:
      text: "{if(hit, 'The circles overlap', if(bounds_meet(big, small), 'Only the boxes meet', 'Apart'))}"
      at: [256, 480]
      size: 22
      align: center
