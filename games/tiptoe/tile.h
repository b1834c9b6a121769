// One tile. Real and fake ones look alike until someone lands on them.
#ifndef TIPTOE_TILE_H
#define TIPTOE_TILE_H

#include "troupe/troupe.h"

// What anyone can see of a tile.
typedef enum Look { LOOKS_PLAIN, LOOKS_REAL, LOOKS_FAKE } Look;

typedef struct Tile {
    float fall_delay; // Seconds from setting off a fake one until it is gone.
    trp_color plain_color;
    trp_color real_color;
    trp_color fake_color;
    float real_glow;
    trp_asset chime;
    trp_asset crack;
    trp_asset sparkle;
    trp_asset crumbs;

    bool real; // The secret: only tile.c reads it.
    Look look;
    float toll; // What it seems to cost to finish by way of this tile. The Grid keeps it.
} Tile;
TRP_DECLARE_COMPONENT(Tile);

extern const trp_event_type tile_revealed;

// Makes a tile as good as new, whatever it was doing.
void tile_reset(trp_world *world, trp_object tile, bool real);

// Whether an object is a tile that is shaking or dropping.
bool tile_gives_way(const trp_world *world, trp_object object);

#endif
