// The Stage of this game: a Grid of tiles between two banks.
#ifndef TIPTOE_TILE_STAGE_H
#define TIPTOE_TILE_STAGE_H

#include "stage.h"

typedef struct TileStage {
    Stage stage;
    trp_object near_bank;
    trp_object far_bank;
    float bank_width; // Metres, as the banks are modelled. They are stretched for a board that is wider.
    trp_object sky;   // Has a Spawner, whose box is lengthened to take in the board.
    int32_t revealed; // Tiles, across rounds.
} TileStage;
TRP_DECLARE_COMPONENT(TileStage);

#endif
