version: 1
include: style.yaml
title: Vars, data, keys, spans, groups and views
data: {run: table.csv}
vars:
  accent: teal
  word: R U R'
  sizes: {small: 8, large: 2 * 9}
  rise: {keys: {0s: 0, 500ms: 30, 1s: {value: 10, ease: hold}}, ease: smooth}
overlay:
  - text: &caption {text: "{word} {t:.2f} {frame:03d} {progress:.0%} {{x}}", at: [16, 28]}
  - text: {<<: *caption, text: "{run.name[frame % 3]} {run.y[1]} {lead.at.y}", at: [280, 28]}
  - circle: {id: lead, at: [40, 100 - rise], radius: sizes.large, fill: {keys: {0: accent, 1: gold}}}
  - repeat:
      count: len(run.x)
      as: k
      items:
        - rect: {start: after, duration: 0.75s, fade: 0.25s, at: [110 + 40 * k, 90], size: [30, 20 + 20 * t], fill: "hsl(100 * k, 60%, 50%)"}
  - group:
      at: [340, 90]
      angle: 20 * t
      scale: [1.5, 1]
      fill: accent
      stroke: ink
      opacity: 0.7
      defaults: {circle: {radius: sizes.small}}
      items: [circle: {at: [-20, 0]}, circle: {at: [20, 0], visible: frame != 4}, rect: {size: [10, 50]}]
  - view: {at: [125, 230], size: [210, 150], background: white, stroke: gray, light: none, sort: centroid, world: [box: {stroke: black}]}
  - view: {at: [355, 230], size: [210, 150], file: world.yaml, opacity: 0.8}
