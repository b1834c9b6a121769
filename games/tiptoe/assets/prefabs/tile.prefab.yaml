# The collider fills the whole pitch, so that the floor has no cracks to trip on.
name: Tile
components:
  Tile:
    fall_delay: 1.2
    plain_color: "#a992ee"
    real_color: "#3fdcae"
    fake_color: "#f2688a"
    real_glow: 0.25
    chime: ../sounds/chime.sound.yaml
    crack: ../sounds/crack.sound.yaml
    sparkle: ../particles/sparkle.particles.yaml
    crumbs: ../particles/crumbs.particles.yaml
  Collider: {center: [0, -0.2, 0], size: [2.6, 0.4, 2.6]}
  Visual: {model: ../models/tile.model.yaml}
  Animator: {animation: ../animation/tile.animator.yaml}
