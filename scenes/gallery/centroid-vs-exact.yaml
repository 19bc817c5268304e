# Crossing squares and a cycle of three sticks, under the textbook sort and the exact one.
size: [1280, 720]
duration: 8s
background: "#f7f5f0"

vars:
  sway: 14 * sin(2 * pi * progress)
  colors: ["#2f6fde", "#f08a24", "#12a594"]
  methods: [centroid, exact]
  captions: [whole faces by their centres, what a ray would meet]

defaults:
  face: {stroke: "#1f2430", stroke_width: 1.5}
  text: {align: center}

overlay:
  - repeat:
      count: 2
      as: side
      items:
        - view:
            at: [320 + 640 * side, 410]
            size: [600, 580]
            camera: {at: [0, 0, 20], fov: 22}
            sort: "{methods[side]}"
            world:
              - group:
                  at: [0, 2.1, 0]
                  scale: 0.9
                  rotate: {y: sway, x: 28}
                  items:
                    - face: &square
                        points: [[-1.4, -1.4, 0], [1.4, -1.4, 0], [1.4, 1.4, 0], [-1.4, 1.4, 0]]
                        rotate: {y: 38}
                        fill: colors[0]
                    - face: {<<: *square, rotate: {y: -38}, fill: "colors[1]"}
              - group:
                  at: [0, -2.05, 0]
                  rotate: {y: sway}
                  items:
                    - repeat:
                        count: 3
                        items:
                          - face:
                              points: [[-2, -1, -0.3], [2, -1, 0.3], [2, -0.5, 0.3], [-2, -0.5, -0.3]]
                              rotate: {z: 120 * i}
                              fill: colors[i]
        - text: {text: "sort: {methods[side]}", at: [320 + 640 * side, 60], size: 28, bold: true}
        - text: {text: "{captions[side]}", at: [320 + 640 * side, 92], size: 18, fill: "#6b7280"}
