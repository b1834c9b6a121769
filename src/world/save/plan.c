// Making a plan.
#include "base/fields.h"
#include "world/save/plan_steps.h"

#include <string.h>

// A field of a struct or of one of its bases.
typedef struct member {
    const trp_field *field;
    uint32_t offset;
    struct member *partner;
} member;

typedef struct members {
    member *items;
    uint32_t count;
} members;

// Matching

// With no room to write them, it only counts.
static void gather(const trp_layout *layout, uint32_t offset, members *found) {
    for (const trp_field *field = trpi_fields(layout); field->name; field++) {
        if (field->derived) {
            continue;
        }
        if (field->base) {
            gather(field->layout, offset + field->offset, found);
            continue;
        }
        if (found->items) {
            found->items[found->count] = (member){field, offset + field->offset};
        }
        found->count++;
    }
}

static bool list_members(trpi_arena *arena, const trp_layout *layout, uint32_t offset, members *found) {
    members counted = {0};
    gather(layout, offset, &counted);
    *found = (members){trpi_arena_allocate(arena, counted.count, sizeof(member))};
    if (found->items) {
        gather(layout, offset, found);
    }
    return found->items != NULL;
}

static member *unpaired_named(members among, const char *name) {
    for (member *each = among.items; name && each < among.items + among.count; each++) {
        if (!each->partner && strcmp(each->field->name, name) == 0) {
            return each;
        }
    }
    return NULL;
}

static void pair(member *to, member *from) {
    if (from && !to->partner) {
        to->partner = from;
        from->partner = to;
    }
}

// A renamed field claims its old name first, since a new field may have taken that name over.
static void pair_members(members from, members to) {
    for (member *each = to.items; each < to.items + to.count; each++) {
        if (each->field->was && !unpaired_named(from, each->field->name)) {
            pair(each, unpaired_named(from, each->field->was));
        }
    }
    for (member *each = to.items; each < to.items + to.count; each++) {
        pair(each, unpaired_named(from, each->field->name));
    }
}

// Planning

static bool is_number(const trp_field *field) {
    return field->kind == TRP_KIND_BOOL || field->kind == TRP_KIND_INT || field->kind == TRP_KIND_UNSIGNED ||
           field->kind == TRP_KIND_FLOAT;
}

static bool choices_keep_their_numbers(const char *const *from, const char *const *to) {
    for (; from && to && *from; from++, to++) {
        if (!*to || strcmp(*from, *to) != 0) {
            return false;
        }
    }
    return true;
}

static action action_for(const trpi_plan_user *user, const trp_field *from, const trp_field *to) {
    if (!choices_keep_their_numbers(from->choices, to->choices)) {
        return CONVERT_CHOICE;
    }
    // A bool goes through a number so that it can only be 0 or 1.
    if (is_number(to) && (from->kind != to->kind || from->size != to->size || to->kind == TRP_KIND_BOOL)) {
        return CONVERT_NUMBER;
    }
    switch (to->kind) {
    case TRP_KIND_TEXT: return COPY_TEXT;
    case TRP_KIND_NAME:
    case TRP_KIND_ASSET: return user->id ? COPY_ID : COPY;
    case TRP_KIND_LAYER:
    case TRP_KIND_LAYERS: return user->layers ? CONVERT_LAYERS : COPY;
    default: return COPY;
    }
}

static bool add_step(trpi_plan *plan, step added) {
    step *last = plan->last;
    if (last && last->does == COPY && added.does == COPY && last->from + last->size == added.from &&
        last->to + last->size == added.to) {
        last->size += added.size;
        return true;
    }
    plan->last = trpi_arena_allocate(plan->user->arena, 1, sizeof added);
    if (plan->last) {
        *plan->last = added;
        *(last ? &last->next : &plan->first) = plan->last;
    }
    return plan->last != NULL;
}

// A layout whose rows are a list's items.
static bool item_layout(trpi_arena *arena, const trp_field *list, trp_layout *layout) {
    trp_field *fields = trpi_arena_allocate(arena, 2, sizeof *fields);
    if (fields) {
        fields[0] = *list;
        fields[0].offset = 0;
        fields[0].list = false;
        *layout = (trp_layout){.name = list->name, .size = list->size, .fields = fields};
    }
    return fields != NULL;
}

static bool plan_list(trpi_plan *plan, const member *from, const member *to) {
    trp_layout from_item, to_item;
    if (!item_layout(plan->user->arena, from->field, &from_item) ||
        !item_layout(plan->user->arena, to->field, &to_item)) {
        return false;
    }
    const trpi_plan *items = trpi_plan_make(plan->user, &from_item, &to_item);
    return items && add_step(plan, (step){CARRY_LIST, from->offset, to->offset, 0, from->field, to->field, items});
}

static bool plan_struct(trpi_plan *plan, const trp_layout *from, uint32_t from_offset, const trp_layout *to,
                        uint32_t to_offset);

static bool is_derived_in(const trp_layout *layout, const char *name) {
    const trp_field *field = trp_layout_find(layout, name, &(uint32_t){0}, NULL);
    return field && field->derived;
}

static bool plan_member(trpi_plan *plan, const member *from, const member *to) {
    const trp_field *before = from->field;
    const trp_field *after = to->field;
    if (before->list != after->list || (before->kind != after->kind && !(is_number(before) && is_number(after)))) {
        tell_loss(plan, after, "has changed its type, so it has its default");
        return true;
    }
    if (after->list) {
        return plan_list(plan, from, to);
    }
    if (trpi_field_values(before) > trpi_field_values(after)) {
        tell_loss(plan, after, "is shorter than it was, so its last items are left out");
    }
    bool planned = true;
    for (uint32_t i = 0; planned && i < trpi_field_values(before) && i < trpi_field_values(after); i++) {
        uint32_t from_offset = from->offset + i * before->size;
        uint32_t to_offset =
            to->offset + (after->by_layer && plan->user->layers ? plan->user->layers[i] : i) * after->size;
        planned = after->kind == TRP_KIND_STRUCT
                      ? plan_struct(plan, trp_field_layout(before), from_offset, trp_field_layout(after), to_offset)
                      : add_step(plan, (step){action_for(plan->user, before, after), from_offset, to_offset,
                                              after->size, before, after});
    }
    return planned;
}

static bool plan_struct(trpi_plan *plan, const trp_layout *from, uint32_t from_offset, const trp_layout *to,
                        uint32_t to_offset) {
    members sources, targets;
    if (!list_members(plan->user->arena, from, from_offset, &sources) ||
        !list_members(plan->user->arena, to, to_offset, &targets)) {
        return false;
    }
    pair_members(sources, targets);
    for (const member *target = targets.items; target < targets.items + targets.count; target++) {
        if (target->partner && !plan_member(plan, target->partner, target)) {
            return false;
        }
    }
    for (const member *source = sources.items; source < sources.items + sources.count; source++) {
        if (!source->partner && plan->user->tells_dropped && !is_derived_in(to, source->field->name)) {
            tell_loss(plan, source->field, "is no longer a field, so it is left out; if it was renamed, say .was");
        }
    }
    return true;
}

static void clear_derived(const trp_layout *layout, char *value) {
    for (const trp_field *field = trpi_fields(layout); field->name; field++) {
        if (field->derived) {
            memset(value + field->offset, 0, trpi_field_bytes(field));
        }
        for (uint32_t i = 0; field->kind == TRP_KIND_STRUCT && i < trpi_field_values(field); i++) {
            clear_derived(trp_field_layout(field), value + field->offset + (size_t)i * field->size);
        }
    }
}

const trpi_plan *trpi_plan_make(const trpi_plan_user *user, const trp_layout *from, const trp_layout *to) {
    trpi_plan *plan = trpi_arena_allocate(user->arena, 1, sizeof *plan);
    void *blank = trpi_arena_allocate(user->arena, 1, to->size);
    if (!plan || !blank) {
        return NULL;
    }
    *plan = (trpi_plan){user, from->size, to->size, user->unpacking ? blank : NULL};
    if (user->unpacking) {
        trp_layout_reset(to, blank);
        clear_derived(to, blank);
    }
    return plan_struct(plan, from, 0, to, 0) ? plan : NULL;
}
