// What an agent makes of its neighbours, eight at a time. Only steer_kernel.c includes this.
//
// Now and then it looks well ahead and veers to pass those that it would otherwise meet. On every tick it also holds
// back from those that it nearly touches, by the gap that is left, and is pushed out of those that it overlaps. Since
// the one behind holds back, a pile of thousands builds up no pressure.
#ifndef TRPI_NAV_CROWD_NEIGHBORS_H
#define TRPI_NAV_CROWD_NEIGHBORS_H

#include "nav/crowd/grid.h"

// In a heap on one spot, an agent minds no more than this many of a strip.
enum { MOST_IN_A_SPAN = 64 };

static const float TINY = 1e-12f;
static const float YIELD_PER_METRE = 2;   // How quickly a lead in rank turns into right of way.
static const float SHOVE_SHARE = 0.35f;   // Of its speed, with which it presses on those that must give way.
static const float SLACK_SHARE = 0.005f;  // Of two radii: overlap that is let be, so that standing agents come to rest.
static const float NEAR_GAP_SHARE = 0.3f; // Of its radius: a neighbour within this gap hems it in.

static const float DODGE_SECONDS = 1.5f;       // It minds meetings this far ahead,
static const float LEAST_DODGE_SECONDS = 0.3f; // and takes at least this long to get out of the way.
static const float DODGE_MARGIN = 1.15f;
static const float KEEP_RIGHT_SHARE = 0.15f; // Of two radii: a meeting this near to head-on is passed on the right.

// One agent of the grid, the same in every lane.
typedef struct subject {
    uint32_t place;
    float x, y, z, radius, rank;
    float storey; // Agents this many metres above or below are not in its way.
    float speed;
    trpi_xz wish; // The velocity that it would like.
} subject;

typedef struct neighbors {
    trpi_floats x, z; // From the subject.
    trpi_floats velocity_x, velocity_z;
    trpi_floats square;   // Of the distance.
    trpi_floats touching; // The distance at which they touch.
    trpi_floats lead;     // Above 0 where the subject must give way.
    trpi_ints minded;
} neighbors;

static inline neighbors neighbors_load(const trpi_grid *grid, const subject *self, uint32_t first, uint32_t end) {
    neighbors others = {
        .x = trpi_floats_load(grid->x + first) - self->x,
        .z = trpi_floats_load(grid->z + first) - self->z,
        .velocity_x = trpi_floats_load(grid->velocity_x + first),
        .velocity_z = trpi_floats_load(grid->velocity_z + first),
        .touching = trpi_floats_load(grid->radius + first) + self->radius,
        .lead = self->rank - trpi_floats_load(grid->rank + first),
    };
    others.square = others.x * others.x + others.z * others.z;
    trpi_floats above = trpi_floats_abs(trpi_floats_load(grid->y + first) - self->y);
    others.minded = trpi_ints_first((int32_t)(end - first)) & (others.square > 0) & (above < self->storey) &
                    (others.lead > -TRPI_RANK_PER_PRIORITY / 2);
    return others;
}

// From 0, where the subject has the right of way, to 1.
static inline trpi_floats neighbors_yield(const neighbors *others) {
    return trpi_floats_clamp(others->lead * YIELD_PER_METRE + 0.5f, 0, 1);
}

// Lists the spans of a square that is `reaches` times the grid's reach from its middle to each side.
static inline uint32_t spans_around(const trpi_grid *grid, const subject *self, trpi_xz middle, uint32_t reaches,
                                    trpi_span *spans) {
    uint32_t column = trpi_grid_column(grid, middle.x - (float)reaches * grid->reach);
    uint32_t strip = trpi_grid_strip(grid, middle.z - (float)reaches * grid->reach);
    uint32_t count = 0;
    for (uint32_t i = 0; i <= reaches; i++) {
        trpi_grid_spans(grid, strip + i, column, 2 * reaches * TRPI_COLUMNS_PER_REACH + 1, spans + count);
        trpi_span *span = spans + count;
        if (span->end - span->first > MOST_IN_A_SPAN) {
            uint32_t own =
                self->place > span->first + MOST_IN_A_SPAN / 2 ? self->place - MOST_IN_A_SPAN / 2 : span->first;
            span->first = own + MOST_IN_A_SPAN < span->end ? own : span->end - MOST_IN_A_SPAN;
            span->end = span->first + MOST_IN_A_SPAN;
        }
        count += 1 + (span[1].first != span[1].end);
    }
    return count;
}

// Sums over an agent's neighbours, still lane by lane.
typedef struct contacts {
    trpi_floats excess_x, excess_z; // Of the velocities by which it would close in too quickly.
    trpi_floats excess_square;
    trpi_floats push_x, push_z; // Of its shares of the overlaps, in metres.
    trpi_floats near;
} contacts;

static inline void add_contacts(contacts *sum, const subject *self, const neighbors *others, float speed_per_gap) {
    trpi_floats zero = {0};
    trpi_floats distance = trpi_floats_sqrt(others->square + TINY);
    trpi_floats inverse = 1 / distance;
    trpi_floats towards_x = others->x * inverse;
    trpi_floats towards_z = others->z * inverse;
    trpi_floats gap = distance - others->touching;
    trpi_floats yield = neighbors_yield(others);
    trpi_ints close = others->minded & (gap < self->radius);

    trpi_floats leaving = others->velocity_x * towards_x + others->velocity_z * towards_z;
    trpi_floats allowed =
        trpi_floats_max(leaving, leaving * yield) + gap * speed_per_gap + (1 - yield) * (SHOVE_SHARE * self->speed);
    trpi_floats closing = self->wish.x * towards_x + self->wish.z * towards_z;
    trpi_floats excess = trpi_floats_keep(close, trpi_floats_max(closing - allowed, zero));
    sum->excess_x += excess * towards_x;
    sum->excess_z += excess * towards_z;
    sum->excess_square += excess * excess;

    trpi_floats overlap = trpi_floats_keep(close, trpi_floats_max(-gap - others->touching * SLACK_SHARE, zero));
    trpi_floats push = overlap * (0.15f + 0.7f * yield);
    sum->push_x -= push * towards_x;
    sum->push_z -= push * towards_z;
    sum->near += trpi_floats_keep(close & (gap < self->radius * NEAR_GAP_SHARE), trpi_floats_splat(1));
}

static inline contacts find_contacts(const trpi_grid *grid, const subject *self, float speed_per_gap) {
    trpi_span spans[4];
    uint32_t count = spans_around(grid, self, (trpi_xz){self->x, self->z}, 1, spans);
    contacts sum = {0};
    for (const trpi_span *span = spans; span < spans + count; span++) {
        uint32_t first = span->first;
        do {
            neighbors others = neighbors_load(grid, self, first, span->end);
            add_contacts(&sum, self, &others, speed_per_gap);
            first += TRPI_LANES;
        } while (first < span->end);
    }
    return sum;
}

// The speed to the left, in metres per second, that would take the subject past each neighbour.
static inline trpi_floats sidesteps(const subject *self, const neighbors *others, trpi_xz left, float seconds_left) {
    trpi_floats closing_x = self->wish.x - others->velocity_x;
    trpi_floats closing_z = self->wish.z - others->velocity_z;
    trpi_floats seconds =
        (others->x * closing_x + others->z * closing_z) / (closing_x * closing_x + closing_z * closing_z + 1e-4f);
    trpi_floats miss_x = others->x - closing_x * seconds;
    trpi_floats miss_z = others->z - closing_z * seconds;
    trpi_floats lacking = others->touching * DODGE_MARGIN - trpi_floats_sqrt(miss_x * miss_x + miss_z * miss_z);
    trpi_ints meets = others->minded & (lacking > 0) & (seconds > 0) & (seconds < seconds_left);

    trpi_floats share = 0.6f + 0.4f * neighbors_yield(others);
    trpi_floats speed = share * lacking / trpi_floats_max(seconds, trpi_floats_splat(LEAST_DODGE_SECONDS));
    trpi_ints goes_right = miss_x * left.x + miss_z * left.z > others->touching * -KEEP_RIGHT_SHARE;
    return trpi_floats_keep(meets, trpi_floats_select(goes_right, -speed, speed));
}

// The speed to the left that takes the subject past its neighbours, which it also counts.
static inline float find_dodge(const trpi_grid *grid, const subject *self, trpi_xz ahead, float to_go,
                               uint32_t *neighbor_count) {
    trpi_span spans[6];
    uint32_t count = spans_around(grid, self, trpi_xz_along((trpi_xz){self->x, self->z}, ahead, grid->reach), 2, spans);
    float seconds_left = trp_min(DODGE_SECONDS, to_go / self->speed);
    float near = 2 * grid->reach;
    trpi_floats sum = {0};
    *neighbor_count = 0;
    for (const trpi_span *span = spans; span < spans + count; span++) {
        for (uint32_t first = span->first; first < span->end; first += TRPI_LANES) {
            neighbors others = neighbors_load(grid, self, first, span->end);
            sum += sidesteps(self, &others, trpi_xz_left(ahead), seconds_left);
            *neighbor_count +=
                (uint32_t)__builtin_popcount(trpi_ints_bits(others.minded & (others.square < near * near)));
        }
    }
    return trpi_floats_sum(sum);
}

#endif
