# A slime: sitting, hopping, crouching and biting.
flat: true
pivot: [0.5, 0.12]
palette:
  k: "#2a2038"
  w: "#ffffff"
  e: "#ffe9b8"
  m: "#f27cb4"
  M: "#b84888"
pixels: |
  .................. .................. .................. ..................
  .................. .......kkkk....... .................. ..................
  .................. ......kmmmmk...... .................. ......kkkkkk......
  .......kkkk....... .....kmwwmmmk..... .................. .....kmmmmmmk.....
  .....kkmmmmkk..... ....kmwmmmmmmk.... .................. ....kmwwmmmmmk....
  ....kmmwwmmmmk.... ....kmmmmmmmmk.... .....kkkkkkkk..... ...kmwmmmmmmmmk...
  ...kmmwmmmmmmmk... ...kmmmmmkmmkmk... ...kkmmmmmmmmkk... ..kmmmmmmmmmmmmk..
  ...kmmmmmkmmkmk... ...kmmmmmkmmkmk... ..kmmmwwmmmmmmmk.. .kmmmmmmmkmmkmmmk.
  ..kmmmmmmkmmkmmk.. ...kmmmmmmmmmmk... .kmmmwmmmkmmkmmmk. .kmmmmmmmkmmkmmmk.
  ..kmmmmmmmmmmmmk.. ...kMmmmmmMMmmk... kmmmmmmmmkmmkmmmmk .kMmmmmmmmkkkmmmk.
  ..kMmmmmmmMMmmmk.. ...kMmmmmmmmmmk... kMmmmmmmmmmmmmmmmk .kMmmmmmmmkekmmmk.
  ..kMmmmmmmmmmmmk.. ...kMmmmmmmmmmk... kMMmmmmmmmMMmmmmmk .kMMmmmmmmmmmmmmk.
  ..kMMMMMMMMMMMMk.. ...kMMMMMMMMMMk... .kMMMMMMMMMMMMMMk. ..kMMMMMMMMMMMMk..
  ...kkkkkkkkkkkk... ....kkkkkkkkkk.... ..kkkkkkkkkkkkkk.. ...kkkkkkkkkkkk...
