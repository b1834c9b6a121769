// Moving running machines to a changed version of their chart.
#ifndef TRPI_CHART_RUN_TAKE_OVER_H
#define TRPI_CHART_RUN_TAKE_OVER_H

#include "troupe/chart.h"

// Gives a set that is empty the machines of another, with their ids, and leaves that one fit only to be destroyed.
//
// A state that is in both charts stays active, with its time, and no action runs. One that is gone exits, by the old
// chart, and what is then missing is entered as usual. So is a state whose routine or animator bool has changed.
// Variables, timers, history and delayed sends are kept where they still fit. When out of memory it reports.
void trpi_machines_take_over(trp_machines *fresh, trp_machines *old);

#endif
