// The controller of any race on foot: the line-up, the clock, the finish and the score. It knows nothing of tiles.
// Its states are in charts/stage.chart.yaml.
#ifndef TIPTOE_STAGE_H
#define TIPTOE_STAGE_H

#include "troupe/troupe.h"

typedef struct Stage {
    trp_object start;  // The runners line up across it,
    float spacing;     // this many metres apart.
    trp_object finish; // Whoever stands beyond it, along -Z, has finished.
    int32_t countdown_seconds;
    trp_asset beep;
    trp_asset horn;
    trp_asset fanfare;
    trp_asset confetti;

    int32_t finishers; // In this round.
    float seconds;     // That the player took.

    int32_t round; // These count across rounds, for the player.
    int32_t finishes;
    int32_t wins;
    int32_t falls;
    float best_seconds;
} Stage;
TRP_DECLARE_COMPONENT(Stage);

typedef struct StageMethods {
    void (*set_up)(const trp_self *self); // Gets ready for a round.
} StageMethods;

#endif
