// A villager: what it says, and how it fights. Its states are in charts/villager.chart.yaml.
#ifndef GUARDS_VILLAGER_H
#define GUARDS_VILLAGER_H

#include "racket.h"

enum { LINE_BYTES = 64 };

typedef struct Villager {
    trp_name clan;
    float courage; // From 0 to 1.
    float walk_speed;
    float run_speed;

    char greeting[LINE_BYTES];
    char gossip[LINE_BYTES];
    char outcry[LINE_BYTES];
    trp_cooldown shyness; // From one greeting to the next.
    trp_asset voice;
    Racket scream;

    float reach; // Metres.
    float damage;
    trp_cooldown blow;
} Villager;
TRP_DECLARE_COMPONENT(Villager);

#endif
