// A race over tiles, of which most are fake.
#ifndef TIPTOE_GAME_H
#define TIPTOE_GAME_H

#include "board.h"

typedef struct Options {
    int32_t rows;
    int32_t columns;
    int32_t real;
    Method method;
    bool print_board;
    uint32_t count;
} Options;

typedef struct Figures {
    bool finished;
    int32_t falls;
    int32_t revealed;
    int32_t rounds;
    int32_t wins;
} Figures;

extern const trp_game tiptoe_game;

#endif
