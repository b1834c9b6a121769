# A rock and a bush.
flat: true
pivot: [0.5, 0.3]
palette:
  k: "#2a2038"
  w: "#ffffff"
  s: "#c9d6e6"
  S: "#8494b4"
  g: "#5cb850"
  G: "#35854a"
  l: "#96dc62"
  D: "#225c44"
  m: "#f27cb4"
  h: "#20402848"
pixels: |
  .................... ....................
  ......kkkkkk........ .......DDDDDD.......
  .....kwwwwswk....... ......DlllllgD......
  ....kwwwwssssk...... .....DllllggggD.....
  ...kwwssssssssk..... ....DlgggggggggD....
  ..kwwssssssssssk.... ....DggggggggggD....
  .kswssssssssssssk... ..DDllggggmgllggDD..
  .kssssssssssssSSk... .DlgggggggggggggggD.
  .ksssssssssswssssk.. .DgggggggggggggmggD.
  .kssssssssssssssssk. DgggggmgggggggggggGD
  .ksssssssSssssssSSk. DgggggggGgggggggGGGD
  .kssssSSSSssssSSSSk. DgggggGGGggggGGGGGGD
  ..ksSSSSSSssSSSSSSk. DggGGGGGGgggGGGGGGGD
  .hhkSSSSSSsSSSSSSSk. .DGGGGGGGDGGGGGGGDD.
  hhhhkSSSSSSSSSSSSSkh hDGGGGDGDDGGGGGDDDDh
  hhhhhkkkkkkkkkkkkkhh hhDDDDDDDDDDDDDDDDhh
  .hhhhhhhhhhhhhhhhhh. .hhhhhhhhhhhhhhhhhh.
  ....hhhhhhhhhhhh.... ....hhhhhhhhhhhh....
