// The indexes that let a tick pass over resting machines. They are derived, and kept for blocks of machines.
//
// A roster is a set of machines, as bits: those in one state that has an update, those whose conditions are polled, or
// those that are to stop. Walking one visits machines in the order of their seats, so memory is read front to back and
// one callback is called many times in a row.
//
// Timers are not listed one by one. Each group of machines, each block and the whole set keep a time before which none
// of theirs is due. Starting a timer lowers those, ending one costs nothing, and a tick looks into a group, and puts
// its bound right, only when that has passed.
#ifndef TRPI_CHART_RUN_BLOCKS_H
#define TRPI_CHART_RUN_BLOCKS_H

#include "chart/run/machines.h"

enum {
    TRPI_BLOCK_MACHINES = 1024,
    TRPI_WORD_MACHINES = 64,
    TRPI_GROUP_MACHINES = 16,
    TRPI_BLOCK_WORDS = TRPI_BLOCK_MACHINES / TRPI_WORD_MACHINES,
    TRPI_BLOCK_GROUPS = TRPI_BLOCK_MACHINES / TRPI_GROUP_MACHINES,
    TRPI_BLOCK_SHIFT = 1,
};

typedef struct trpi_roster {
    uint64_t count;
    uint64_t members[TRPI_BLOCK_WORDS];
    uint64_t due[TRPI_BLOCK_WORDS]; // Those that have been members since the walk in progress began.
} trpi_roster;

typedef struct trpi_block {
    trp_time earliest;
    trp_time group_earliest[TRPI_BLOCK_GROUPS];
    trpi_roster rosters[];
} trpi_block;

TRPI_INLINE trpi_block *trpi_block_at(const trp_machines *machines, uint32_t block) {
    char *page = ((char **)machines->tables[TRPI_BLOCKS].rows)[block >> TRPI_BLOCK_SHIFT];
    return (trpi_block *)(void *)(page +
                                  (size_t)(block & ((1U << TRPI_BLOCK_SHIFT) - 1)) * machines->block_layout.size);
}

// The machine must not be a member yet.
TRPI_INLINE void trpi_enrol(trp_machines *machines, uint32_t index, uint32_t number) {
    trpi_roster *roster = &trpi_block_at(machines, index / TRPI_BLOCK_MACHINES)->rosters[number];
    roster->members[index / TRPI_WORD_MACHINES % TRPI_BLOCK_WORDS] |= UINT64_C(1) << index % TRPI_WORD_MACHINES;
    roster->count++;
    machines->head.enrolled++;
}

// The machine must be a member.
TRPI_INLINE void trpi_withdraw(trp_machines *machines, uint32_t index, uint32_t number) {
    trpi_roster *roster = &trpi_block_at(machines, index / TRPI_BLOCK_MACHINES)->rosters[number];
    uint64_t others = ~(UINT64_C(1) << index % TRPI_WORD_MACHINES);
    roster->members[index / TRPI_WORD_MACHINES % TRPI_BLOCK_WORDS] &= others;
    roster->due[index / TRPI_WORD_MACHINES % TRPI_BLOCK_WORDS] &= others;
    roster->count--;
    machines->head.enrolled--;
}

TRPI_INLINE bool trpi_is_enrolled(const trp_machines *machines, uint32_t index, uint32_t number) {
    const trpi_roster *roster = &trpi_block_at(machines, index / TRPI_BLOCK_MACHINES)->rosters[number];
    return roster->members[index / TRPI_WORD_MACHINES % TRPI_BLOCK_WORDS] >> index % TRPI_WORD_MACHINES & 1;
}

TRPI_INLINE void trpi_lower(trp_time *bound, trp_time time) {
    *bound = time < *bound ? time : *bound;
}

// Makes sure that the machine is looked at once `due` has come.
TRPI_INLINE void trpi_expect_timer(trp_machines *machines, uint32_t index, trp_time due) {
    trpi_block *block = trpi_block_at(machines, index / TRPI_BLOCK_MACHINES);
    trpi_lower(&block->group_earliest[index / TRPI_GROUP_MACHINES % TRPI_BLOCK_GROUPS], due);
    trpi_lower(&block->earliest, due);
    trpi_lower(&machines->head.earliest, due);
}

// Makes blocks for this many machines. A new block's bounds are zero, so the next tick that has a timer works them out.
static inline bool trpi_make_blocks(trp_machines *machines, uint32_t machine_count) {
    trp_table *blocks = &machines->tables[TRPI_BLOCKS];
    uint32_t count = (machine_count + TRPI_BLOCK_MACHINES - 1) / TRPI_BLOCK_MACHINES;
    return count <= blocks->count || trp_table_resize(blocks, &machines->allocator, count);
}

// Puts a machine on the polled roster or takes it off, as its active states ask.
void trpi_review_polling(trp_machines *machines, uint32_t index);

#endif
