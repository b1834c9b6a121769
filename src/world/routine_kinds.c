// The tables of routines, and the kinds that types declare.
#include "world/lists.h"
#include "world/routines.h"

TRP_STRUCT(trp_run, .fields = TRP_FIELDS(TRP_FIELD(trp_run, index), TRP_FIELD(trp_run, generation)));

static const trp_layout RUN = TRP_LAYOUT_OF(trpi_run,
    .fields = TRP_FIELDS(TRP_FIELD(trpi_run, tenancy, .layout = TRP_LAYOUT(trpi_tenancy)), TRP_FIELD(trpi_run, kind),
                         TRP_FIELD(trpi_run, label), TRP_FIELD(trpi_run, time), TRP_FIELD(trpi_run, span_start),
                         TRP_FIELD(trpi_run, span_end), TRP_FIELD(trpi_run, due),
                         TRP_FIELD(trpi_run, of_owner, .layout = TRP_LAYOUT(trpi_links)),
                         TRP_FIELD(trpi_run, in_queue, .layout = TRP_LAYOUT(trpi_links)), TRP_FIELD(trpi_run, owner),
                         TRP_FIELD(trpi_run, key), TRP_FIELD(trpi_run, locals), TRP_FIELD(trpi_run, subscription),
                         TRP_FIELD(trpi_run, awaited), TRP_FIELD(trpi_run, first_waiter), TRP_FIELD(trpi_run, progress),
                         TRP_FIELD(trpi_run, bucket), TRP_FIELD(trpi_run, flags),
                         TRP_FIELD(trpi_run, place, .derived = true)));

static const trp_layout WHEEL =
    TRP_LAYOUT_OF(trpi_wheel,
    .fields = TRP_FIELDS(TRP_FIELD(trpi_wheel, tick), TRP_ARRAY_FIELD(trpi_wheel, buckets)));

void trpi_routines_describe(trp_world *world) {
    trpi_table_adopt(world, &world->routines, (trp_table){"routines", &RUN, .page_shift = TRPI_OBJECT_PAGE_SHIFT});
    trpi_table_adopt(world, &world->wheel_table, trp_table_around("wheel", &WHEEL, &world->wheel));
}

trpi_routine_kind *trpi_routine_kind_named(const trp_world *world, trp_name name) {
    uint32_t index = trpi_map_get(&world->routine_kinds_by_name, name.id);
    return index == TRPI_ABSENT ? NULL : world->routine_kinds.items[index];
}

static trpi_routine_kind *make_kind(trp_world *world, trp_name name, const trp_type *type,
                                    const trp_routine_type *declared) {
    const trp_allocator *allocator = &world->allocator;
    const char *text = trp_name_text(world, name);
    const char *free_text = trp_name_text(world, trpi_intern_dotted(world, text, "(free)"));
    trpi_routine_kind *kind = trpi_arena_allocate(&world->arena, 1, sizeof *kind);
    if (!kind || !*text || !*free_text || !TRPI_RESERVE(allocator, &world->tables, world->tables.count + 2) ||
        !TRPI_RESERVE(allocator, &world->routine_kinds, world->routine_kinds.count + 1) ||
        !trpi_map_put(&world->routine_kinds_by_name, allocator, name.id, world->routine_kinds.count)) {
        return NULL;
    }
    *kind = (trpi_routine_kind){name, type, declared};
    if (declared->locals) {
        trpi_table_adopt(world, &kind->locals,
                         (trp_table){text, declared->locals, .page_shift = trpi_page_shift_for(declared->locals)});
        trpi_table_adopt(world, &kind->free_locals, (trp_table){free_text, &trp_u32_layout});
    }
    world->routine_kinds.items[world->routine_kinds.count++] = kind;
    return kind;
}

trpi_routine_kind *trpi_routine_kind_require(trp_world *world, const trp_type *type, const trp_routine_type *declared,
                                             trp_error *error) {
    trp_name name = trpi_intern_dotted(world, type->name, declared->name);
    trpi_routine_kind *kind = trpi_routine_kind_named(world, name);
    if (!declared->run || (kind && kind->declared != declared)) {
        trp_fail(error, TRP_ERROR_USAGE, "the routine %s.%s %s", type->name, declared->name,
                 kind ? "is declared twice" : "has no function");
        return NULL;
    }
    if (!kind && declared->locals && !trpi_layout_check_for_state(declared->locals, error)) {
        trp_fail_within(error, "the locals of %s.%s", type->name, declared->name);
        return NULL;
    }
    kind = kind ? kind : make_kind(world, name, type, declared);
    if (!kind) {
        trp_fail(error, TRP_ERROR_MEMORY, "out of memory for the routine %s.%s", type->name, declared->name);
    }
    return kind;
}
