#include "components/machine/hotlines.h"

#include "troupe/system.h"

// A pointer that is handed out between two ticks is good until the second ends.
enum { TICKS_BARRED = 2 };

static trp_table *table_at(void *hotlines, uint32_t index) {
    return index == 0 ? &((trpi_hotlines *)hotlines)->rows : NULL;
}

bool trpi_hotlines_create(trp_world *world, trpi_hotlines *hotlines, trp_error *error) {
    hotlines->rows = (trp_table){"hotlines", &trp_u32_layout, .derived = true};
    return trp_world_add_state(world, (trp_state){"machine hotlines", hotlines, trp_world_allocator(world), table_at},
                               error);
}

static uint32_t *row_of(const trpi_hotlines *hotlines, trp_object object) {
    return object.index < hotlines->rows.count ? (uint32_t *)hotlines->rows.rows + object.index : NULL;
}

static bool is_barred(const trp_world *world, uint32_t row) {
    return row <= TRPI_HOTLINE_INDEX && ((row - trp_tick_count(world) - 1) & TRPI_HOTLINE_INDEX) < TICKS_BARRED;
}

static bool make_row(trp_world *world, trpi_hotlines *hotlines, trp_object object) {
    uint32_t first = hotlines->rows.count;
    if (object.index >= first && !trp_table_resize(&hotlines->rows, trp_world_allocator(world), object.index + 1ULL)) {
        return false;
    }
    for (uint32_t index = first; index < hotlines->rows.count; index++) {
        ((uint32_t *)hotlines->rows.rows)[index] = hotlines->next_row;
    }
    return true;
}

void trpi_hotline_make(trp_world *world, trpi_hotlines *hotlines, trp_object object, const trp_machine *machine) {
    bool plain = !machine->accompanied && !machine->log && !machine->announce;
    if (plain && trpi_is_hotline(machine->running.index) && make_row(world, hotlines, object) &&
        !is_barred(world, *row_of(hotlines, object))) {
        *row_of(hotlines, object) = trpi_hotline_tag(machine->running_chart) | machine->running.index;
    }
}

void trpi_hotline_drop(trpi_hotlines *hotlines, trp_object object) {
    uint32_t *row = row_of(hotlines, object);
    if (row && *row > TRPI_HOTLINE_INDEX) {
        *row = 0;
        hotlines->drops++;
    }
}

void trpi_hotline_bar(const trp_world *world, trpi_hotlines *hotlines, trp_object object) {
    trpi_hotline_drop(hotlines, object);
    uint32_t *row = row_of(hotlines, object);
    *(row ? row : &hotlines->next_row) = (trp_tick_count(world) + TICKS_BARRED) & TRPI_HOTLINE_INDEX;
}
