// The watchdog: a simpler machine than a guard's, and one that is written in C.
#ifndef GUARDS_WATCHDOG_H
#define GUARDS_WATCHDOG_H

#include "racket.h"

typedef struct Watchdog {
    float reach; // Metres.
    float search_seconds;
    trp_vec3 kennel; // Where it woke.
    Racket bark;
} Watchdog;
TRP_DECLARE_COMPONENT(Watchdog);

extern const trp_chart_definition watchdog_chart;

#endif
