version: 1
size: [120mm, 2.5in]
theme: paper
crop: 6pt
macros: \newcommand{\half}{\tfrac{1}{2}}
vars: {m: [[1, 2], [3, 4]]}
overlay:
  - math:
      id: sum
      tex: 'E = \part{kinetic}{\half m v^2} + \sum_{k=1}^{n} \begin{pmatrix} k \\ \value{det(m):.1f} \end{pmatrix}'
      size: 20
      inside: picture
      edge: top_left
      parts: [{name: kinetic, fill: theme.red, offset: [0, -2], opacity: 0.9}]
  - brace: {id: mark, of: sum.kinetic, side: bottom, text: kinetic, size: 12}
  - text: {id: spans, text: '\textbf{Bold}, \textcolor{teal}{$\sqrt{x}$}, \$5', font: serif, size: 16, below: mark, edge: left}
  - underline: {of: spans}
  - text: {id: scripts, text: "שלום سلام {(m @ [1, 1]).y} {all(m[0] > 0)}", font: [sans, {name: mono}], weight: 700, lang: he, size: 16, below: spans}
  - surround: {of: scripts, shape: box, corner_radius: 4, gap: 4}
  - code: {id: listing, file: halve.txt, language: python, lines: [2, 3], numbers: true, highlight: 3, size: 11, inside: picture, edge: bottom_right}
  - image: {id: icon, file: icon.svg, width: 32, fill: theme.blue, above: listing}
  - image: {file: ramp.jpg, width: 32, right_of: icon}
  - arrow: {from: spans, to: icon, bend: 30}
