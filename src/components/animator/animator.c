#include "troupe/animator.h"

void trp_animator_sample(const trp_world *world, trp_object object, double seconds, trp_animator_look *look) {
    (void)world;
    (void)object;
    (void)seconds;
    look->count = 0;
    look->frame = -1;
}
