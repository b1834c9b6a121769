// The field: scenery that is laid out from a map of letters, and the navmesh that is baked from it.
#ifndef RPG_FIELD_H
#define RPG_FIELD_H

#include "troupe/troupe.h"

typedef struct Field {
    char map[2048];   // A letter for each square metre, centred on the field. A dot is bare grass.
    trp_asset pieces; // A factory with a product for each letter.
    float walker_radius;
} Field;
TRP_DECLARE_COMPONENT(Field);

bool field_load(trp_world *world, const char *file, trp_error *error);

#endif
