// A tower defence for two. Creeps walk from the gate to the keep, and towers make their way longer.
#ifndef TOWERS_RULES_H
#define TOWERS_RULES_H

#include "troupe/troupe.h"

enum { PLAYERS = 2, COLUMNS = 12, ROWS = 9, CELL_METRES = 2, TOWER_PRICE = 10, LIVES = 10, WAVES = 8 };

typedef struct Cell {
    int32_t column, row;
} Cell;

// The one command: build a tower in a Cell.
extern const trp_event_type build_tower;

typedef struct Match {
    int32_t gold[PLAYERS];
    int32_t lives;
    int32_t wave;
    int32_t refusals;
    trp_asset tower, creep;
} Match;
TRP_DECLARE_COMPONENT(Match);

typedef struct Tower {
    uint32_t player;
    trp_object target;
    trp_time shot_at;
} Tower;
TRP_DECLARE_COMPONENT(Tower);

typedef struct Creep {
    int32_t bounty;
} Creep;
TRP_DECLARE_COMPONENT(Creep);

static const Cell GATE = {0, ROWS / 2};
static const Cell KEEP = {COLUMNS - 1, ROWS / 2};

trp_vec3 cell_center(Cell cell);

// A world with a match about to start. Returns NULL on failure.
trp_world *match_create(trp_error *error);

// Whether the last wave is beaten or the last life is lost.
bool match_over(const trp_world *world);

#endif
