// The inside of a plan: the steps that it takes for each row.
#ifndef TRPI_WORLD_SAVE_PLAN_STEPS_H
#define TRPI_WORLD_SAVE_PLAN_STEPS_H

#include "world/save/plan.h"

typedef enum action { COPY, COPY_ID, COPY_TEXT, CONVERT_NUMBER, CONVERT_CHOICE, CONVERT_LAYERS, CARRY_LIST } action;

typedef struct step {
    action does;
    uint32_t from, to, size; // Offsets in the two rows, and the bytes to write.
    const trp_field *from_field, *to_field;
    const trpi_plan *items;
    bool told; // Of a loss.
    struct step *next;
} step;

struct trpi_plan {
    const trpi_plan_user *user;
    uint32_t from_size, to_size;
    void *blank; // What each row starts as, when unpacking.
    step *first, *last;
};

static inline void tell_loss(const trpi_plan *plan, const trp_field *field, const char *why) {
    if (plan->user->lost) {
        plan->user->lost(plan->user->context, field->name, why);
    }
}

#endif
