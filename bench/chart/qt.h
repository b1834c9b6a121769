// One chart running in Qt SCXML.
#ifndef BENCH_CHART_QT_H
#define BENCH_CHART_QT_H

#include "troupe/base.h"

TRP_PUBLIC_BEGIN

typedef struct qt_machine qt_machine;

// Events are given later by their index in `events`.
qt_machine *qt_machine_start(const char *path, const char *const *events, uint32_t event_count);
void qt_machine_destroy(qt_machine *machine);

// Queues all the events, then runs the event loop once.
void qt_machine_send(qt_machine *machine, const uint8_t *events, uint32_t count);
bool qt_machine_in(const qt_machine *machine, const char *state);

TRP_PUBLIC_END

#endif
