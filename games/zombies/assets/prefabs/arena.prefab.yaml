# What the stage, a level from a file and the horde's field have in common.
name: Arena
outlives_scene: true
components:
  Arena: {walker_radius: 0.4, walker_height: 1.8, highest_step: 0.8}
  Lighting:             # Dusk: a low, warm sun and blue shadows.
    sun_from: [-0.68, 0.54, 0.32]
    sun: "#ffcf94"
    sun_strength: 1.25
    sky: "#7488c0"
    ground: "#74627c"
    fog: "#1f2742"
    fog_start: 27
    fog_end: 80
    vignette: 0.5
