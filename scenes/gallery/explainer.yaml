# Three chapters, each a view that starts after the one before and counts time from its own start.
size: [1280, 720]
background: "#f7f5f0"
defaults:
  view: {start: after, duration: 5s, fade: 0.5s, size: [1280, 560], at: [640, 420]}
  text: {fill: "#1f2430", size: 26}
vars:
  titles: [Corners are points in space, Faces join the corners, The farthest face is painted first]
  spin: 20 + 9 * t # A var follows the scene's time, so the turning carries on across chapters.

overlay:
  - view:
      camera: &camera {at: [3.4, 2.9, 7.2], look_at: [0, -0.1, 0]}
      world:
        - group:
            rotate: {y: spin}
            items:
              - box: {size: 2, fill: none, stroke: "#6b7280", stroke_width: 1.5, opacity: {keys: {2.5s: 0, 3.5s: 1}}}
              - repeat:
                  count: 8
                  items:
                    - dot: {at: "2 * (floor([i / 4, i / 2, i]) % 2) - 1", start: 0.3s + 0.25s * i, fade: 0.2s, radius: 9, fill: "#f08a24"}
  - view:
      camera: *camera
      world:
        - box: {size: 2, rotate: {y: spin}, fill: "alpha('#2f6fde', 0.6 * smoothstep(0.5, 3, t))", stroke: "#1f2430", stroke_width: 2, behind: dash}
  - view:
      camera: *camera
      sort: {first: {keys: {0.3s: 0, 3.8s: 6}}, numbers: true}
      world:
        - box: {size: 2, rotate: {y: spin}, colors: ["#2f6fde", "#f08a24", "#12a594", "#e5484d", "#f5c542", "#8e5cd9"], stroke: "#1f2430", stroke_width: 2}

  - repeat:
      count: len(titles)
      items:
        - group:
            start: 5s * i
            duration: 5s
            fade: 0.5s
            items:
              - text: {text: "Chapter {i + 1}", at: [640, 66], align: center, size: 20, fill: "#6b7280"}
              - text: {text: "{titles[i]}", at: [640, 116], align: center, size: 38, bold: true}
  - rect: {at: [640 * progress, 717], size: [1280 * progress, 6], fill: "#2f6fde"}
