// One tick of a set: timers, then polled conditions, then updates.
#include "chart/run/step.h"

enum { CACHE_LINE_BYTES = 64, PAGE_WORDS = TRPI_PAGE_MACHINES / TRPI_WORD_MACHINES };

// For each byte, the places of its set bits, a byte each from the lowest, and how many there are.
#define PLACE(byte, bit) ((uint64_t)((byte) >> (bit)&1) * (bit) << 8 * __builtin_popcount((byte) & ((1 << (bit)) - 1)))
#define PLACES(b) (PLACE(b, 1) | PLACE(b, 2) | PLACE(b, 3) | PLACE(b, 4) | PLACE(b, 5) | PLACE(b, 6) | PLACE(b, 7))
#define EACH_4(f, b) f(b), f((b) + 1), f((b) + 2), f((b) + 3)
#define EACH_16(f, b) EACH_4(f, b), EACH_4(f, (b) + 4), EACH_4(f, (b) + 8), EACH_4(f, (b) + 12)
#define EACH_64(f, b) EACH_16(f, b), EACH_16(f, (b) + 16), EACH_16(f, (b) + 32), EACH_16(f, (b) + 48)
#define EACH_BYTE(f) EACH_64(f, 0), EACH_64(f, 64), EACH_64(f, 128), EACH_64(f, 192)
static const uint64_t BIT_PLACES[] = {EACH_BYTE(PLACES)};
static const uint8_t BIT_COUNTS[] = {EACH_BYTE(__builtin_popcount)};

// A walk through some rosters, a page of machines at a time.
typedef struct walk {
    trp_machines *machines;
    trp_time now;
    uint32_t first_machine;
    uint32_t first_word;
    const trpi_roster *first, *end;

    // In a world: the component of one type for each machine that is due. Found together, they cost much less.
    const struct trp_type *owner_type;
    void *owners[TRPI_PAGE_MACHINES];
} walk;

typedef enum manner { VISITING, CALLING, CALLING_IN_A_WORLD } manner;

// Fixes who takes part in the coming walk. A machine that joins one of these rosters during it waits for the next.
static void call_roll(trp_machines *machines, uint32_t first, uint32_t end) {
    for (uint32_t block = 0; block < machines->tables[TRPI_BLOCKS].count; block++) {
        trpi_roster *rosters = trpi_block_at(machines, block)->rosters;
        for (trpi_roster *roster = rosters + first; roster < rosters + end; roster++) {
            if (!roster->occupied) {
                continue;
            }
            uint64_t any = 0;
            for (uint32_t word = 0; word < TRPI_BLOCK_WORDS; word++) {
                any |= roster->due[word] = roster->members[word];
            }
            roster->occupied = any != 0;
            machines->hints.enrolled |= roster->occupied;
        }
    }
}

static void find_owners(walk *at, const struct trp_type *type) {
    const trpi_chart_host *host = &at->machines->chart->host;
    const trpi_seat *seats = trpi_seat_at(at->machines, at->first_machine);
    for (uint32_t word = 0; word < PAGE_WORDS; word++) {
        uint64_t wanted = 0;
        for (const trpi_roster *roster = at->first; roster < at->end; roster++) {
            wanted |= roster->due[at->first_word + word];
        }
        while (wanted) {
            uint64_t carried = wanted + (wanted & -wanted); // Clears the lowest run of bits, and sets the bit above it.
            uint32_t start = (uint32_t)__builtin_ctzll(wanted);
            uint32_t count = (carried ? (uint32_t)__builtin_ctzll(carried) : TRPI_WORD_MACHINES) - start;
            start += word * TRPI_WORD_MACHINES;
            host->components(host->world, type, &seats[start].owner, sizeof *seats, count, at->owners + start);
            wanted &= carried;
        }
    }
    at->owner_type = type;
}

TRPI_INLINE uint64_t still_due(const walk *at, const trpi_roster *roster, uint32_t word) {
    return roster->due[at->first_word + word] & roster->members[at->first_word + word];
}

// Lists the places in the page of the machines that are due. Going by bytes takes no branch that could be mispredicted.
static uint8_t *list_due(const walk *at, const trpi_roster *roster, uint8_t *list) {
    static const uint64_t EVERY_BYTE = UINT64_MAX / UINT8_MAX;
    for (uint32_t word = 0; word < PAGE_WORDS; word++) {
        uint64_t due = still_due(at, roster, word);
        if (!due) {
            continue;
        }
#pragma GCC unroll 8
        for (uint32_t bit = 0; bit < TRPI_WORD_MACHINES; bit += 8) {
            uint8_t byte = (uint8_t)(due >> bit);
            uint64_t places = BIT_PLACES[byte] + (word * TRPI_WORD_MACHINES + bit) * EVERY_BYTE;
            memcpy(list, &places, sizeof places);
            list += BIT_COUNTS[byte];
        }
    }
    return list;
}

// Gives one machine its turn: `state`'s update, or for the root a look at its conditions.
static void visit(const walk *at, uint32_t index, const trpi_chart_state *state) {
    trp_machines *machines = at->machines;
    trpi_turn_to(machines, index, at->now);
    machines->stirred = state->number == TRPI_ROOT;
    trpi_run_action(machines, &state->update, state->number);
    if (machines->stirred) {
        trpi_settle(machines);
    }
}

// Calling is visiting for an update that is just a callback, with all that does not change set once beforehand. It
// stops at a machine that lacks its owner, or after one that leaves something waiting, and returns where.
TRPI_INLINE const uint8_t *call_each(const walk *at, const uint8_t *place, const uint8_t *end,
                                     const trpi_chart_state *state, manner how) {
    trp_machines *machines = at->machines;
    trp_state_callback *callback = state->update.callback;
    uint32_t first = at->first_machine;
    const trpi_seat *seats = trpi_seat_at(machines, first);
    trpi_turn_to(machines, first, at->now);
    machines->step.state = state->number - 1;
    machines->owner_type = state->update.owner;
    for (; place < end && !TRPI_RARELY(machines->waiting); place++) {
        const trpi_seat *seat = &seats[*place];
        uint64_t id = (uint64_t)seat->generation << 32 | (first + *place); // As one store, which is faster than two.
        if (how == CALLING) {
            memcpy(&machines->step.owner, &seat->owner, sizeof(void *));
        } else if (TRPI_RARELY(!(machines->step.owner = at->owners[*place]))) {
            break;
        } else {
            machines->step.object = seat->owner;
        }
        memcpy(&machines->step.machine, &id, sizeof id);
        callback(&machines->step);
    }
    return place;
}

static manner manner_of(const walk *at, const trpi_action *update) {
    if (!update->callback || update->statements || (at->machines->step.world && !update->owner)) {
        return VISITING;
    }
    return update->owner ? CALLING_IN_A_WORLD : CALLING;
}

// Once anything has waited, machines may have left the roster, so the rest of the list is visited with care.
static void walk_roster(walk *at, const trpi_roster *roster, const trpi_chart_state *state) {
    uint8_t list[TRPI_PAGE_MACHINES + sizeof(uint64_t)];
    const uint8_t *place = list;
    const uint8_t *end = list_due(at, roster, list);
    manner how = place < end ? manner_of(at, &state->update) : VISITING;
    if (how == CALLING) {
        place = call_each(at, place, end, state, CALLING);
    } else if (how == CALLING_IN_A_WORLD) {
        if (state->update.owner != at->owner_type) {
            find_owners(at, state->update.owner);
        }
        place = call_each(at, place, end, state, CALLING_IN_A_WORLD);
    }
    for (;; place++) {
        if (at->machines->waiting) {
            trpi_drain(at->machines);
        }
        if (place == end) {
            return;
        }
        if (still_due(at, roster, *place / TRPI_WORD_MACHINES) >> *place % TRPI_WORD_MACHINES & 1) {
            visit(at, at->first_machine + *place, state);
        }
    }
}

// The processor does not foresee the jump to the next page, nor the gaps that a walk leaves in it.
static void fetch_seats(const trp_machines *machines, uint32_t first) {
    if (first < machines->tables[TRPI_SEATS].count) {
        const char *page = (const char *)trpi_seat_at(machines, first);
        for (size_t at = 0; at < TRPI_PAGE_MACHINES * sizeof(trpi_seat); at += CACHE_LINE_BYTES) {
            __builtin_prefetch(page + at);
        }
    }
}

static void walk_rosters(trp_machines *machines, uint32_t first, uint32_t end, trp_time now) {
    const trp_chart *chart = machines->chart;
    walk at; // Its owners are many, and are set as they are needed.
    at.machines = machines;
    at.now = now;
    call_roll(machines, first, end);
    for (uint32_t index = 0; index < machines->tables[TRPI_SEATS].count; index += TRPI_PAGE_MACHINES) {
        trpi_roster_seat seat = trpi_roster_seat_of(machines, index);
        at.first_machine = index;
        at.first_word = (uint32_t)seat.word;
        at.first = &seat.rosters[first];
        at.end = &seat.rosters[end];
        at.owner_type = NULL;
        fetch_seats(machines, index + TRPI_PAGE_MACHINES);
        for (uint32_t number = first; number < end; number++) {
            if (seat.rosters[number].occupied) {
                walk_roster(&at, &seat.rosters[number], &chart->states[chart->updating[number]]);
            }
        }
    }
}

void trp_machines_tick(trp_machines *machines, trp_time now) {
    const trp_chart *chart = machines->chart;
    if (machines->stepping || now < machines->head.now || now >= TRP_NEVER) {
        trpi_machines_report(machines, TRP_ERROR_USAGE, "%s",
                             machines->stepping ? "a set cannot tick inside one of its own callbacks"
                                                : "the clock cannot go back, or reach TRP_NEVER");
        return;
    }
    if (!chart->host.world) {
        machines->head.now = now;
    }
    trpi_begin_stepping(machines);
    if (machines->hints.earliest <= now && machines->tables[TRPI_SEATS].count > 0) {
        trpi_fire_timers(machines, now);
    }
    if (machines->hints.enrolled) {
        machines->hints.enrolled = false;
        if (chart->polls) {
            walk_rosters(machines, TRPI_POLLED_ROSTER, TRPI_FIRST_UPDATE_ROSTER, now);
        }
        walk_rosters(machines, TRPI_FIRST_UPDATE_ROSTER, chart->roster_count, now);
    }
    machines->stepping = false;
}
