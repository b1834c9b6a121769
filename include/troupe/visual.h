// What a renderer needs to know: the Visual, Camera, Lighting, Bar and Label components.
// They are plain data and draw nothing themselves, so a game that has them runs the same with no window.
#ifndef TROUPE_VISUAL_H
#define TROUPE_VISUAL_H

#include "troupe/effects.h"
#include "troupe/model.h"

TRP_PUBLIC_BEGIN

/// Faint markings that are fixed in the world, so that movement over a bare surface can be seen.
typedef enum trp_pattern {
    TRP_PATTERN_NONE,
    TRP_PATTERN_CHECKER,
    TRP_PATTERN_GRID,
    TRP_PATTERN_TILES, ///< Slabs of slightly different shades, with joints.
} trp_pattern;

/// How an object looks: a model, a mesh or a sprite if it names one, and otherwise a primitive. It may have several.
typedef struct trp_visual {
    trp_asset model;
    trp_primitive shape; ///< "box", "sphere" and so on in files.
    trp_vec3 center;
    trp_vec3 size;   ///< Metres for a primitive, and otherwise a scale.
    trp_color color; ///< Multiplies a mesh's, a sprite's, or those of a model's tinted parts. Alpha lets light through.
    float glow;      ///< 0 to 1: how much of its colour it gives off itself.
    trp_pattern pattern;
    float pattern_size; ///< Metres. 0 gives 2.
    uint16_t frame;     ///< Of a sprite, unless an animator's clip picks it.
    bool shadow;        ///< Whether it casts one.
} trp_visual;
TRP_DECLARE_COMPONENT(trp_visual);

/// The first enabled camera is the one that is drawn from. It looks along its object's +Z unless it follows something.
typedef struct trp_camera {
    trp_object follow; ///< If set, the camera keeps `offset` from it and looks at it.
    trp_vec3 offset;
    trp_vec3 aim;              ///< The point that it looks at, from the followed object.
    float field_of_view;       ///< Radians, from bottom to top. 0 gives 45 degrees.
    float orthographic_height; ///< If not 0, there is no perspective, and the picture is this many metres high.
    float range;               ///< Metres to the furthest that it draws. 0 gives 200.
    float smoothing;           ///< Seconds in which it closes half the gap to where it should be.
    float cutaway;             ///< The radius in metres of the hole cut in whatever hides the followed object.
    bool turns;                ///< `offset` and `aim` turn with the followed object, as for a chase camera.
} trp_camera;
TRP_DECLARE_COMPONENT(trp_camera);

/// The mood of a scene. The first enabled one counts, and a scene with none gets its defaults.
typedef struct trp_lighting {
    trp_vec3 sun_from; ///< The direction towards the sun.
    trp_color sun;
    float sun_strength;
    trp_color sky;    ///< The light from above, which is all that shadows get, and the colour overhead.
    trp_color ground; ///< The light from below.
    trp_color fog;    ///< Also the colour of the horizon, and of all that is empty below it.
    float fog_start;  ///< Metres from the camera.
    float fog_end;
    float vignette; ///< 0 to 1: how much the picture darkens towards its corners.
} trp_lighting;
TRP_DECLARE_COMPONENT(trp_lighting);

/// A bar that floats over its object. If the object has Health it shows that, until it is dead; otherwise `fill`.
typedef struct trp_bar {
    float fill;
    trp_vec3 offset;
    trp_color color;
    float width;    ///< Metres. 0 gives 1.1.
    bool hide_full; ///< It appears only once it is less than full.
} trp_bar;
TRP_DECLARE_COMPONENT(trp_bar);

/// Text that floats over its object.
typedef struct trp_label {
    char text[64];
    trp_vec3 offset;
    trp_color color;
    float size; ///< Points, of which the window is 720 high. 0 gives 18.
} trp_label;
TRP_DECLARE_COMPONENT(trp_label);

TRP_PUBLIC_END

#endif
