// Things with colliders, for the tests of Collider and Body.
#ifndef TESTS_COMPONENTS_COLLIDER_PROPS_H
#define TESTS_COMPONENTS_COLLIDER_PROPS_H

#include "support/stage.h"
#include "troupe/collider.h"

// Writes its object's enters and exits to the journal, such as "zone+ball" and "zone-ball:destroyed". Collisions have
// "!" in front, and a contact of a descendant has that one's name in brackets.
typedef struct Ear {
    int32_t enters, stays, exits;
    trp_contact last;
} Ear;
TRP_DECLARE_COMPONENT(Ear);

// Optional. Called after each entry.
extern void (*ear_hook)(const trp_self *self, const trp_contact *contact, bool entering);

trp_object make_solid(const char *name, trp_vec3 position, trp_collider collider);
trp_object make_box(const char *name, trp_vec3 position, trp_vec3 size);
trp_object make_ball(const char *name, trp_vec3 position);

// A trigger box of 2 m, with an Ear.
trp_object make_zone(const char *name, trp_vec3 position);

// A box whose top is at 0.
trp_object make_ground(void);

// A Body with a capsule, 1.8 m tall and 0.4 m in radius, whose feet are at the object's position.
trp_object make_walker(trp_vec3 feet);

trp_object make_level(const char *name, trp_triangles triangles);

#endif
