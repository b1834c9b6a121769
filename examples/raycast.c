// Collision with no world: put shapes in a space, and cast rays and spheres at them.
#include "troupe/collision.h"

#include <stdio.h>

// The space knows your things by index. These are this program's.
enum { WALL, GUARD, THING_COUNT };
static const char *const NAMES[THING_COUNT] = {"the wall", "the guard"};

static trp_pose at(float x, float y, float z) {
    return (trp_pose){{x, y, z}, TRP_NO_ROTATION, {1, 1, 1}};
}

static bool add(trp_space *space, uint32_t thing, trp_shape shape, trp_pose pose, trp_error *error) {
    return trp_space_set(space, (trp_shape_id){.object.index = thing}, &shape, &pose, (trp_layer){0}, error);
}

// Returns what a shot along +Z hits first, or THING_COUNT. With no shape, the shot is a ray.
static uint32_t shoot(trp_space *space, const char *weapon, const trp_shape *shape) {
    trp_ray ray = {.origin = {0, 1, 0}, .direction = TRP_FORWARD, .length = 50};
    trp_cast_hit hit;
    if (!trp_space_cast(space, shape, TRP_NO_ROTATION, ray, NULL, &hit)) {
        return THING_COUNT;
    }
    printf("%s hits %s after %.2f m\n", weapon, NAMES[hit.object.index], hit.distance);
    return hit.object.index;
}

int main(void) {
    trp_error error;
    trp_space *space = trp_space_create(NULL, NULL, &error);
    if (!space || !add(space, WALL, (trp_shape){TRP_BOX, .size = {10, 4, 1}}, at(0, 2, 20), &error) ||
        !add(space, GUARD, (trp_shape){TRP_CAPSULE, .radius = 0.4f, .height = 2}, at(0, 1, 10), &error)) {
        fprintf(stderr, "%s\n", error.message);
        trp_space_destroy(space);
        return 1;
    }
    bool as_expected = shoot(space, "a bullet", NULL) == GUARD;

    // A query sees a move at once.
    trp_pose aside = at(0.7f, 1, 10);
    trp_space_move(space, (trp_object){.index = GUARD}, &aside, (trp_layer){0}, NULL);
    as_expected &= shoot(space, "the next bullet", NULL) == WALL;
    as_expected &= shoot(space, "a fireball", &(trp_shape){TRP_SPHERE, .radius = 0.5f}) == GUARD;

    trp_space_destroy(space);
    return as_expected ? 0 : 1;
}
