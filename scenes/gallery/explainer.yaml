# A lesson on the rotation matrix in four chapters, with no position worked out by hand.
title: The rotation matrix
theme: dark
vars:
  # A var follows the scene's time, so the turning carries on across chapters.
  theta: {keys: {1.5s: 0, 3.5s: 40, 17s: 40, 20s: 130, 23s: 70, 25s: 70, 31s: 250}, ease: smooth}
  turn: rotation(theta)
  beside: [figure.right, picture.right]
  x_color: theme.green
  y_color: theme.red
defaults:
  arrow: {stroke_width: 6}

overlay:
  - view:
      id: figure
      size: [height * 0.75, height * 0.75]
      inside: picture
      edge: bottom_left
      gap: 36
      end: 24s
      enter: fade
      exit: fade
      camera: {at: [0, 0, 5], projection: orthographic, height: 2.5}
      light: none
      world:
        - grid: {plane: xy, size: 2.5, step: 0.25, stroke: "alpha(theme.muted, 0.3)"}
        - line: {points: [[0, 0, 0], [1, 0, 0]], stroke: theme.muted, stroke_width: 2, dash: 6}
        - curve: {point: [cos(u), sin(u), 0], u: [0, tau], stroke: theme.muted, stroke_width: 2, enter: write}
        - arc: {radius: 0.25, axis: z, from: 0, to: theta, stroke: theme.yellow}
        - group:
            matrix: turn
            items:
              - face: {points: "zip([0, 2, 2, 1, 0], [0, 0, 2, 3, 2], 0) / 4 + 0.1", fill: "alpha(theme.blue, 0.6)", start: 16s, enter: fade}
              - arrow: {to: [1, 0, 0], stroke: x_color}
              - arrow: {to: [0, 1, 0], stroke: y_color, start: 8s, enter: write}
      overlay:
        - math: {tex: \theta, size: 32, fill: theme.yellow, inside: "screen([0.36 * cos(rad(theta / 2)), 0.36 * sin(rad(theta / 2)), 0])", start: 3s, enter: fade}
        - group:
            vars: {hub: "screen([0, 0, 0])", foot: "screen([turn[0][0], 0, 0])", tip: "screen([turn[0][0], turn[1][0], 0])"}
            start: 3.5s
            end: 8s
            stagger: 0.7s
            enter: write
            exit: fade
            items:
              - brace: {from: hub, to: foot, text: $\cos\theta$}
              - brace: {from: foot, to: tip, text: $\sin\theta$, halo: auto}

  - group:
      duration: 8s
      exit: fade
      items:
        - text: &heading {text: "Where does a turn take the x axis?", size: 44, bold: true, inside: picture, edge: top, gap: 44, enter: write}
        - math:
            tex: \begin{bmatrix} 1 \\ 0 \end{bmatrix} \mapsto \part{i}{\begin{bmatrix} \cos\theta \\ \sin\theta \end{bmatrix}}
            parts: {name: i, fill: x_color}
            size: 56
            inside: beside
            start: 5s
            enter: write

  - group:
      start: after
      duration: 8s
      exit: fade
      items:
        - text: {<<: *heading, text: The two axes make the columns}
        - morph:
            id: rule
            inside: beside
            start: 1s
            enter: {effect: write, time: 1.6s}
            step: {keys: {2.6s: 0, 4s: 1}, ease: smooth}
            defaults: {math: {size: 42, align: center, parts: &columns [{name: i, fill: x_color}, {name: j, fill: y_color}]}}
            items:
              - math: {tex: 'v'' = x \begin{bmatrix} \part{i}{\cos\theta} \\ \part{i}{\sin\theta} \end{bmatrix} + y \begin{bmatrix} \part{j}{-\sin\theta} \\ \part{j}{\cos\theta} \end{bmatrix}'}
              - math: {tex: 'v'' = \part{R}{\begin{bmatrix} \part{i}{\cos\theta} & \part{j}{-\sin\theta} \\ \part{i}{\sin\theta} & \part{j}{\cos\theta} \end{bmatrix}} \begin{bmatrix} x \\ y \end{bmatrix}'}
        - brace: {of: rule.R, text: the rotation matrix, start: after, enter: write}

  - group:
      start: after
      duration: 8s
      exit: fade
      items:
        - text: {<<: *heading, text: "In code, it turns any point"}
        - code:
            language: python
            inside: beside
            size: 24
            enter: slide
            highlight: {keys: {2s: 2, 3s: [3, 4]}, ease: smooth}
            text: |
              def rotate(x, y, theta):
                  c, s = cos(theta), sin(theta)
                  return (c * x - s * y,
                          s * x + c * y)

  - group:
      start: after
      duration: 8s
      items:
        - text: {<<: *heading, text: "In space, z stays where it is"}
        - view:
            size: [height * 0.75, height * 0.75]
            inside: figure
            enter: fade
            camera: {at: [6, -8, 5.5], up: z, look_at: [0, 0, 0.6], fov: 26}
            world:
              - grid: {plane: xy, size: 3, step: 0.5, stroke: "alpha(theme.muted, 0.4)"}
              - group:
                  matrix: turn
                  items:
                    - box: {size: 1, at: [0.5, 0.5, 0.5], fill: "alpha(theme.blue, 0.3)", stroke: theme.ink}
                    - arrow: {to: [2, 0, 0], stroke: x_color}
                    - arrow: {to: [0, 2, 0], stroke: y_color}
                    - arrow: {to: [0, 0, 2.3], stroke: theme.ink}
        - math:
            tex: R_z = \begin{bmatrix} \part{i}{\cos\theta} & \part{j}{-\sin\theta} & 0 \\ \part{i}{\sin\theta} & \part{j}{\cos\theta} & 0 \\ \part{i}{0} & \part{j}{0} & 1 \end{bmatrix}
            inside: beside
            parts: *columns
            size: 42
            start: 0.5s
            enter: {effect: write, time: 2s}

  - rect: {size: [width * progress, 6], inside: picture, edge: bottom_left, gap: 0}
