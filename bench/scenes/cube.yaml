# A tumbling cube of flat stickers under translucent shapes.
size: [1920, 1080]
frames: 120
background: "#f7f5f0"
light: none
camera: {at: [0, 0, 12], fov: 36}
vars: {colors: "[rgb(47, 111, 222), rgb(240, 138, 36), rgb(18, 165, 148), rgb(229, 72, 77)]"}
world:
  - group:
      rotate: {y: 20 + 360 * progress, x: 25 + 180 * progress}
      items:
        - box: {size: [3, 3, 3], fill: "#141821"}
        - repeat:
            count: 54
            items:
              - group:
                  rotate: {x: "[0, 0, 0, 0, 90, -90][floor(i / 9)]", y: 90 * floor(i / 9)}
                  items:
                    - face:
                        at: [i % 3 - 1, floor(i / 3) % 3 - 1, 1.5]
                        points: [[-0.44, -0.44, 0], [0.44, -0.44, 0], [0.44, 0.44, 0], [-0.44, 0.44, 0]]
                        fill: "colors[floor(4 * random(i))]"
overlay:
  - rect: {at: [650, 420], size: [380, 190], angle: 15 + 180 * progress, fill: "#e5484d66"}
  - rect: {at: [1250, 680], size: [380, 190], angle: 40 - 180 * progress, fill: "#2f6fde66"}
  - circle: {at: [500 + 900 * progress, 780], radius: 120, fill: "#8e5cd966"}
  - circle: {at: [1400 - 900 * progress, 300], radius: 100, fill: "#12a59466"}
