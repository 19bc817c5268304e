# A hot gas and a cold one mix and jostle a heavy grain, while their energy stays exactly the same.
title: Two gases mixing around a heavy grain
size: [1280, 720]
fps: 60
duration: 10s
background: "#141821"
defaults:
  scatter:
    count: 500
    radius: 5
    color: mix("#2f6fde", "#f08a24", smoothstep(30, 260, speed))
  text: {size: 20, fill: "#c4c9d4"}

overlay:
  - simulate:
      walls: [40, 40, 1240, 640]
      stroke: "#394052"
      balls:
        - circle: {id: grain, at: [640, 340], radius: 40, mass: 1500, fill: "#f7f5f0"}
        - scatter: {within: [40, 40, 640, 640], speed: 280, seed: 1}
        - scatter: {within: [640, 40, 1240, 640], speed: 20, seed: 2}
  - arrow: {from: grain.at, to: grain.at + 1.5 * grain.velocity, stroke: "#12a594", stroke_width: 5}
  - text: {text: "{impacts} impacts", at: [40, 686]}
  - text: {text: "energy {energy / 1e9:.9f} × 10^{9}", at: [1240, 686], align: right}
