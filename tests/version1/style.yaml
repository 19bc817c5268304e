version: 1
size: [480, 320]
fps: 4
background: "#f7f5f0"
vars: {ink: "#1f2430", accent: orange}
defaults: {text: {fill: ink, size: 16}}
