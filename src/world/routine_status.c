// What an object's routines are doing, for tools to show.
#include "world/events.h"
#include "world/routines.h"

static void describe_wait(const trp_world *world, const trpi_run *run, trp_routine_status *status) {
    bool timed = run->flags & TRPI_TIMED;
    if (!(run->flags & TRPI_BEGUN) && run->kind.id) {
        status->waits_for = TRP_WAITS_TO_BEGIN;
    } else if (run->subscription) {
        const trpi_topic *topic = trpi_topic_at(world, trpi_subscription_at(world, run->subscription)->topic);
        status->waits_for = TRP_WAITS_FOR_EVENT;
        status->event = topic->event;
        status->source = trpi_handle_of(world, topic->source);
        status->until = timed && run->time < TRP_NEVER ? run->time : TRP_NEVER;
    } else if (run->awaited) {
        status->waits_for = TRP_WAITS_FOR_ROUTINE;
        status->awaited = trp_name_text(world, trpi_run_at(world, run->awaited)->kind);
        status->source = trpi_handle_of(world, trpi_run_at(world, run->awaited)->owner);
    } else if (run->flags & TRPI_SPAN_TICKS) {
        status->waits_for = TRP_WAITS_THROUGH_SPAN;
        status->until = run->span_end;
    } else {
        status->waits_for = timed ? TRP_WAITS_FOR_TIME : TRP_WAITS_FOR_TICK;
        status->until = timed ? run->time : trpi_time_of_tick(world, run->due);
    }
}

uint32_t trp_routines_of(const trp_world *world, trp_object object, trp_routine_status *found, uint32_t capacity) {
    uint32_t count = 0;
    uint32_t row = trpi_exists(world, object) ? trpi_details_of(world, object.index)->first_routine : 0;
    for (; row; row = trpi_run_at(world, row)->of_owner.next, count++) {
        if (count < capacity) {
            const trpi_run *run = trpi_run_at(world, row);
            const trpi_routine_kind *kind = trpi_routine_kind_named(world, run->kind);
            const trp_layout *layout = kind ? kind->declared->locals : NULL;
            found[count] = (trp_routine_status){.name = trp_name_text(world, run->kind),
                                                .label = trp_name_text(world, run->label),
                                                .layout = layout,
                                                .locals = layout ? trp_table_row(&kind->locals, run->locals) : NULL,
                                                .until = TRP_NEVER};
            describe_wait(world, run, &found[count]);
        }
    }
    return count;
}
