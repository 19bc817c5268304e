# A ball follows the rows of a CSV file, which also sets the length of the scene.
size: [960, 540]
data: {run: bounce.csv} # Each column becomes a list: run.time, run.x and run.y.
frames: len(run.time)
background: "#f7f5f0"
vars:
  path: zip(run.x, run.y)

overlay:
  - axes:
      id: chart
      at: [470, 305]
      size: [760, 350]
      ticks: 0.5
      x: [0, 4.5]
      y: [0, 2]
      grid: true
      labels: [x (m), y (m)]
      plot:
        - {points: path, stroke: "#6b728060", stroke_width: 1.5, dash: 5}
        - {points: "slice(path, 0, frame + 1)", stroke: "#2f6fde", stroke_width: 3}
  - circle: {at: "chart.origin + path[frame] * chart.unit", radius: 11, fill: "#f08a24", stroke: white, stroke_width: 2}
  - text: {text: A bouncing ball, at: [90, 56], size: 28, bold: true, fill: "#1f2430"}
  - text: {text: "t = {run.time[frame]:.2f} s    y = {run.y[frame]:.2f} m", at: [850, 56], align: right, fill: "#6b7280"}
