#include "troupe/base.h"

#include <time.h>

trp_time trp_time_from_seconds(double seconds) {
    double units = seconds * TRP_SECOND + 0.5;
    if (!(units >= 1)) {
        return 0;
    }
    return units < (double)TRP_NEVER ? (trp_time)units : TRP_NEVER;
}

double trp_wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
