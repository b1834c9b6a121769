#include "game.h"

int main(int argc, char **argv) {
    return trp_main(argc, argv, &rpg_game);
}
