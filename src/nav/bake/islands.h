// Takes out of a sheet the parts that are too small to matter, and those inside solids.
#ifndef TRPI_NAV_BAKE_ISLANDS_H
#define TRPI_NAV_BAKE_ISLANDS_H

#include "nav/bake/sheet.h"
#include "nav/bake/solids.h"

typedef struct trpi_dropped {
    bool small;
    bool buried;
} trpi_dropped;

// Adds to `dropped`. False when out of memory.
bool trpi_sheet_drop_islands(trpi_sheet *sheet, const trpi_solids *solids, trpi_bin nearby, trpi_dropped *dropped);

#endif
