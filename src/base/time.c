#include "troupe/base.h"

trp_time trp_time_from_seconds(double seconds) {
    double units = seconds * TRP_SECOND + 0.5;
    if (!(units >= 1)) {
        return 0;
    }
    return units < (double)TRP_NEVER ? (trp_time)units : TRP_NEVER;
}
