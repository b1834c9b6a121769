// What a renderer needs to know: the Visual, Camera, Bar and Label components, and the cues for sounds and particles.
// They are plain data and draw nothing themselves, so a game that has them runs the same with no window.
#ifndef TROUPE_VISUAL_H
#define TROUPE_VISUAL_H

#include "troupe/asset.h"
#include "troupe/cue.h"

TRP_PUBLIC_BEGIN

/// A model is a list of named, coloured primitives, read from NAME.model.yaml. A sound is a recipe for a synthesiser,
/// in NAME.sound.yaml. A burst of particles is in NAME.particles.yaml.
extern const trp_asset_kind trp_model_kind, trp_sound_kind, trp_particles_kind;

typedef enum trp_primitive {
    TRP_PRIMITIVE_BOX,
    TRP_PRIMITIVE_SPHERE,
    TRP_PRIMITIVE_CAPSULE,
    TRP_PRIMITIVE_CYLINDER,
    TRP_PRIMITIVE_CONE,
    TRP_PRIMITIVE_WEDGE,
} trp_primitive;

/// How an object looks: a model or a mesh if it names one, and otherwise a primitive.
typedef struct trp_visual {
    trp_asset model;
    trp_primitive shape; ///< "box", "sphere" and so on in files.
    trp_vec3 center;
    trp_vec3 size;
    trp_color color; ///< Of a primitive, or of the parts of a model that take their object's colour.
    float glow;      ///< 0 to 1: how much of its colour it gives off itself.
} trp_visual;
TRP_DECLARE_COMPONENT(trp_visual);

/// The first enabled camera is the one that is drawn from.
typedef struct trp_camera {
    trp_object follow; ///< If set, the camera keeps `offset` from it and looks at it.
    trp_vec3 offset;
    float field_of_view; ///< Radians, from bottom to top.
} trp_camera;
TRP_DECLARE_COMPONENT(trp_camera);

/// A bar that floats over its object. It shows the object's Health if it has one, and otherwise `fill`.
typedef struct trp_bar {
    float fill;
    trp_vec3 offset;
    trp_color color;
} trp_bar;
TRP_DECLARE_COMPONENT(trp_bar);

/// Text that floats over its object.
typedef struct trp_label {
    char text[64];
    trp_vec3 offset;
    trp_color color;
} trp_label;
TRP_DECLARE_COMPONENT(trp_label);

/// Cues a sound at an object, or everywhere if `source` is none. No asset is no sound.
void trp_play_sound(trp_world *world, trp_object source, trp_asset sound);

/// Cues a burst of particles at a point, along a direction.
void trp_play_particles(trp_world *world, trp_object source, trp_asset particles, trp_vec3 point, trp_vec3 direction);

/// Cues a line of light that fades at once, such as a bullet's.
void trp_play_tracer(trp_world *world, trp_object source, trp_vec3 from, trp_vec3 to, trp_color color);

/// Cues a jolt of the camera, of this many metres.
void trp_shake_camera(trp_world *world, trp_object source, float metres);

TRP_PUBLIC_END

#endif
