# What lies under everyone.
flat: true
palette:
  h: "#20402848"
pixels: |
  ...hhhhhhhh...
  .hhhhhhhhhhhh.
  hhhhhhhhhhhhhh
  hhhhhhhhhhhhhh
  .hhhhhhhhhhhh.
  ...hhhhhhhh...
