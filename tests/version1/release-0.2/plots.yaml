version: 1
size: [780, 440]
theme: light
data:
  grid: grid.npy
  walk: walk.npz
  rows: rows.jsonl
  sales: {file: sales.csv, encoding: windows-1252, decimal: comma}
defaults: {view: {size: [260, 220]}}
overlay:
  - view:
      at: [130, 110]
      overlay:
        - plot: {title: Dates, y_scale: log, legend: top_left, series: [graph: {x: rows.day, y: rows.count, marker: square, error: 2, label: $n$}]}
  - view:
      at: [390, 110]
      overlay:
        - plot: {id: towns, grid: true, series: [bars: {x: sales.Ort, y: sales.Umsatz, base: 0.5}]}
        - point: {at: "plotted(towns, [0, 2])"}
  - view:
      at: [650, 110]
      overlay:
        - plot:
            labels: [x, density]
            series:
              - histogram: {values: [1, 2, 2, 3, 3, 3, 4], bins: 4, density: true}
              - area: {y: x / 20, x: [1, 4]}
              - scatter: {x: [1, 2, 3], y: [0.5, 0.6, 0.7], x_error: 0.2, size_by: [1, 2, 3], color_by: [1, 2, 3]}
  - view:
      at: [130, 330]
      overlay:
        - plot:
            equal: true
            colors: coolwarm
            color_range: [-1, 1]
            color_label: height
            series:
              - heatmap: {z: "grid[0]"}
              - contour: {z: "grid[1]", levels: 3, stroke: black}
              - vectors: {vector: "[2 - y, x - 2]", steps: 4}
  - view:
      at: [390, 330]
      world:
        - plot: {color_bar: false, series: [surface: {z: "grid[0]"}, vectors: {points: [[2, 3, 1.5]], vector: [[2, 0, 0]], length: 1, stroke: red}]}
  - view:
      at: [650, 330]
      world:
        - plot:
            series: [graph: {points: walk.steps}, scatter: {points: walk.steps}, bars: {x: [0, 3], y: [3, 0], z: [1, 2]}]
