name: Field
outlives_scene: true
components:
  Field:
    pieces: pieces.factory.yaml
    walker_radius: 0.35
    map: |
      .T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.
      T.T.T.A.T.T.T.T.T.A.T.T.T.T.T.T.T
      .T.T.T.T.TBT.A.T.TBT.T.T.A.T.T.T.
      T.T.TB.m...v..d....v...p..BmT.T.T
      .T.T..v..d.....v......v....v.T.T.
      T.T.p.....R..v....d.....A....BT.T
      .T.A..v..v.........v.v...m.d.T.T.
      T.TB.d......v.........p.....v.T.T
      .T.T...v.p..............v....A.T.
      T.T.v....................R.v..T.T
      .T.T...A..v...........d......T.T.
      T.TB..m.....d.......v...v..p.BT.T
      .T.T.v...p....v..p....B......T.T.
      T.T...d.....v......d.....v.m..T.T
      .T.TB...v......d..v...p.....BT.T.
      T.T.TBRBBvBBBRBBmBBBBRBdBBBBT.T.T
      .T.T.T.B.B.B.B.B.B.B.B.B.B.T.T.T.
      T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T
      .T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.
  # All that can be walked on.
  Collider: {center: [0, -0.5, -0.5], size: [25, 1, 12], scenery: true}
  Visual:
    - {center: [0, -1, 0], size: [100, 1, 100], color: "#78c05c", glow: 1, shadow: false}
    - {model: sprites/clearing.sprite.yaml, center: [0, -0.3, 0]}
  # 15 m of 16 pixels, so that each is 3 across in a window that is 720 high.
  Camera: {follow: ., offset: [0, 20, -0.5], aim: [0, 0, -0.5], orthographic_height: 15, cutaway: 0}
  Lighting: {sun_strength: 0, sky: black, ground: black, fog_start: 100, fog_end: 200, vignette: 0}
