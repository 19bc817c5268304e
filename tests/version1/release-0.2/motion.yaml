version: 1
size: [480, 200]
theme: dark
fps: 2
frames: 4
background: {gradient: ["#101820", "#283050"], angle: 90}
focus: picture
zoom: 1 + t / 50
overlay:
  - text: {id: title, text: Written, size: 24, at: [24, 40], enter: {effect: write, time: 0.8s}, exit: fade, end: 1.8s}
  - group:
      at: [90, 120]
      start: title.start + 0.2s
      stagger: 0.2s
      enter: {effect: grow, side: bottom, ease: linear}
      exit: {effect: slide, distance: 10}
      duration: 2s
      layout: {direction: grid, columns: 2, gap: 6, align: bottom}
      items:
        - repeat: {count: 4, vars: {shade: "colormap('viridis', i / 3)"}, items: [rect: {id: "bar{i}", size: [40, 20 + 6 * i], fill: shade}]}
  - circle: {around: bar3, stroke: white, radius: 40}
  - point: {at: "item('bar', 0).top_left"}
  - morph:
      at: [220, 50]
      move_time: 1s
      move_pause: 0.1s
      items: [ellipse: {size: [70, 40]}, text: {text: a + b, size: 24, align: center, valign: middle}]
  - path: {id: road, d: M170 160 c30 -80 60 30 100 -40, stroke: {gradient: plasma}, stroke_width: 5, head: end, trim: 0.4 + progress / 2}
  - capsule: {from: "along(road, 0.1)", to: "along(road, 0.2)", radius: 6}
  - path: {at: [330, 60], d: M-25 -25 h50 v50 h-50 z M-10 -10 h20 v20 h-20 z, fill_rule: evenodd, matrix: [[1, -0.4], [0, 1]]}
  - group:
      at: [400, 135]
      clip: {circle: {radius: 36}}
      items: [rect: {size: [100, 50], fill: {gradient: [white, red, navy], offsets: [0, 0.3, 1], center: [0.4, 0.4], radius: 1.2}}]
