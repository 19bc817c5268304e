# The 21 PLL cases from a sheet, each with arrows worked out from its algorithm.
title: The 21 permutations of the last layer
size: [1460, 900]
background: "#f7f5f0"
data: {pll: pll.csv}
camera: {at: [0, 0, 10], projection: orthographic, height: 20.5}

world:
  - repeat:
      count: len(pll.name)
      as: i
      items:
        - cube:
            at: ["4.55 * (mod(i, 7) - 3)", 6.7 - 6.4 * floor(i / 7), 0]
            case: "{pll.case[i]}"
            title: "{pll.name[i]}"
            colors: yellow-top
            view: plan
            arrows: "corners, edges-#2f6fde"

overlay:
  - repeat:
      count: len(pll.name)
      as: i
      items:
        - text:
            text: "{pll.case[i]}"
            at: screen([4.55 * (mod(i, 7) - 3), 4.42 - 6.4 * floor(i / 7), 0])
            size: 13
            wrap: 150
            align: center
            valign: top
