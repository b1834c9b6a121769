// Moves agents towards their aims and round each other, eight agents at a time.
#include "nav/crowd/neighbors.h"

enum { TICKS_BETWEEN_DODGES = 4, HEMMED_IN_BY = 3 };

static const float MOST_DODGE = 1.2f;       // Metres to the side for each metre ahead.
static const float BRAKING_SHARE = 0.9f;    // Of its acceleration. The rest is in hand for errors.
static const float SETTLING_SECONDS = 0.1f; // The last centimetres take this long, so that it does not tremble there.
static const float URGENCY = 2;             // How many times its acceleration it has to avoid a collision.
static const float PUSH_SHARE = 0.6f;       // Of an overlap, that one tick takes away.
static const float LEAST_PUSH_SPEED = 1;    // Metres per second at which even the slowest can be pushed.
static const float STEADY_FACING = 0.5f;    // Of its speed: how much its aim counts, beside its velocity.

typedef struct flats {
    trpi_floats x, z;
} flats;

// Eight agents that follow each other in the grid's order. If there are fewer, the last is repeated.
typedef struct squad {
    uint32_t first, count;
    trpi_walker *walkers[TRPI_LANES];
    trpi_floats speed, acceleration, turning_speed, beyond, dodge;
    trpi_ints goes, brakes, watches;
    flats to_aim, gaze, facing, velocity;

    flats ahead; // Of length 1.
    trpi_floats to_go, pace;
    flats wish, push, step;
    trpi_floats step_metres;
    trpi_ints hemmed_in;
} squad;

static inline trpi_floats length_of(flats v) {
    return trpi_floats_sqrt(v.x * v.x + v.z * v.z);
}

static inline flats scaled(flats v, trpi_floats factor) {
    return (flats){v.x * factor, v.z * factor};
}

static inline flats unit(flats v) {
    return scaled(v, 1 / (length_of(v) + TINY));
}

static inline flats limited(flats v, trpi_floats longest) {
    return scaled(v, trpi_floats_min(longest / (length_of(v) + TINY), trpi_floats_splat(1)));
}

static inline void set_lane(flats *v, uint32_t lane, trpi_xz value) {
    v->x[lane] = value.x;
    v->z[lane] = value.z;
}

static inline trpi_xz get_lane(const flats *v, uint32_t lane) {
    return (trpi_xz){v->x[lane], v->z[lane]};
}

static void muster(const trp_crowd *crowd, squad *team) {
    for (uint32_t lane = 0; lane < TRPI_LANES; lane++) {
        uint32_t agent = crowd->grid.order.items[team->first + (lane < team->count ? lane : team->count - 1)];
        trpi_walker *walker = trpi_walker_at(crowd, agent);
        trpi_xz at = trpi_xz_of(walker->position);
        team->walkers[lane] = walker;
        team->speed[lane] = walker->options.speed;
        team->acceleration[lane] = walker->options.acceleration;
        team->turning_speed[lane] = walker->options.turning_speed;
        team->beyond[lane] = walker->beyond;
        team->dodge[lane] = walker->dodge;
        team->goes[lane] = -(int32_t)trpi_walker_goes(walker);
        team->brakes[lane] = -(int32_t)(walker->options.braking | walker->chasing);
        team->watches[lane] = -(int32_t)walker->watching;
        set_lane(&team->to_aim, lane, trpi_xz_sub(walker->aim, at));
        set_lane(&team->facing, lane, walker->facing);
        set_lane(&team->velocity, lane, walker->velocity);
        if (walker->watching) {
            set_lane(&team->gaze, lane, trpi_xz_sub(trpi_xz_of(trpi_journey_at(crowd, agent)->destination), at));
        }
    }
}

static void choose_pace(squad *team, float seconds) {
    trpi_floats distance = length_of(team->to_aim);
    team->ahead = scaled(team->to_aim, 1 / (distance + TINY));
    team->to_go = trpi_floats_max(distance + team->beyond, trpi_floats_splat(0));
    trpi_floats stoppable = trpi_floats_min(trpi_floats_sqrt(2 * BRAKING_SHARE * team->acceleration * team->to_go),
                                            team->to_go * (1 / trp_max(SETTLING_SECONDS, seconds)));
    trpi_floats pace = trpi_floats_select(team->brakes, trpi_floats_min(team->speed, stoppable), team->speed);
    team->pace = trpi_floats_keep(team->goes, pace);
}

static inline subject subject_of(const trp_crowd *crowd, const squad *team, uint32_t lane, trpi_xz wish) {
    const trpi_grid *grid = &crowd->grid;
    uint32_t place = team->first + lane;
    return (subject){place,          grid->x[place],      grid->y[place],
                     grid->z[place], grid->radius[place], grid->rank[place],
                     crowd->storey,  team->speed[lane],   wish};
}

static void look_ahead(const trp_crowd *crowd, squad *team) {
    uint32_t due = 0;
    for (uint32_t lane = 0; lane < team->count; lane++) {
        uint32_t turn = crowd->grid.order.items[team->first + lane] + crowd->ledger.tick;
        due |= (uint32_t)(turn % TICKS_BETWEEN_DODGES == 0) << lane;
    }
    for (; due; due &= due - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(due);
        trpi_walker *walker = team->walkers[lane];
        float dodge = 0;
        if (team->pace[lane] > 0 && !walker->hemmed_in) {
            trpi_xz ahead = get_lane(&team->ahead, lane);
            subject self = subject_of(crowd, team, lane, trpi_xz_scale(ahead, team->pace[lane]));
            uint32_t count;
            dodge = find_dodge(&crowd->grid, &self, ahead, team->to_go[lane], &count) / self.speed;
            walker->crowding = (uint8_t)(count < UINT8_MAX ? count : UINT8_MAX);
        }
        dodge = (walker->dodge + trp_clamp(dodge, -MOST_DODGE, MOST_DODGE)) / 2;
        walker->dodge = trp_abs(dodge) < 1e-3f ? 0 : dodge;
    }
}

static void choose_wish(const trp_crowd *crowd, squad *team) {
    flats direction = {team->ahead.x + team->ahead.z * team->dodge, team->ahead.z - team->ahead.x * team->dodge};
    team->push = (flats){0};
    for (uint32_t lane = 0; crowd->detours.count > 0 && lane < team->count; lane++) {
        const trpi_detour *detour = &crowd->detours.items[team->first + lane];
        set_lane(&direction, lane, trpi_xz_along(get_lane(&direction, lane), detour->turn, 1));
        set_lane(&team->push, lane, detour->push);
    }
    team->wish = scaled(unit(direction), team->pace);
}

// Returns where a neighbour changed the wish.
static trpi_ints give_way(const trp_crowd *crowd, squad *team) {
    trpi_floats speed_per_gap = team->speed / (trpi_floats_load(crowd->grid.radius + team->first) + 1e-3f);
    trpi_floats excess_x[TRPI_LANES], excess_z[TRPI_LANES], excess_square[TRPI_LANES];
    trpi_floats push_x[TRPI_LANES], push_z[TRPI_LANES], near[TRPI_LANES];
    for (uint32_t lane = 0; lane < TRPI_LANES; lane++) {
        uint32_t present = lane < team->count ? lane : 0;
        subject self = subject_of(crowd, team, present, get_lane(&team->wish, present));
        contacts sum = find_contacts(&crowd->grid, &self, speed_per_gap[present]);
        excess_x[lane] = sum.excess_x;
        excess_z[lane] = sum.excess_z;
        excess_square[lane] = sum.excess_square;
        push_x[lane] = sum.push_x;
        push_z[lane] = sum.push_z;
        near[lane] = sum.near;
    }
    // Each neighbour bounds the velocity by a line. One extrapolated step of Cimmino's method meets them together.
    flats excess = {trpi_floats_sums(excess_x), trpi_floats_sums(excess_z)};
    trpi_floats square = trpi_floats_sums(excess_square);
    trpi_floats stretch = square / (trpi_floats_max(excess.x * excess.x + excess.z * excess.z, square * 0.5f) + TINY);
    team->wish = limited((flats){team->wish.x - excess.x * stretch, team->wish.z - excess.z * stretch}, team->speed);
    team->push.x += trpi_floats_sums(push_x) * PUSH_SHARE;
    team->push.z += trpi_floats_sums(push_z) * PUSH_SHARE;
    team->hemmed_in = trpi_floats_sums(near) >= (float)HEMMED_IN_BY;
    return square > 0;
}

static void accelerate(squad *team, trpi_ints urgent, float seconds) {
    trpi_floats most = trpi_floats_select(urgent, team->acceleration * URGENCY, team->acceleration) * seconds;
    flats change = limited((flats){team->wish.x - team->velocity.x, team->wish.z - team->velocity.z}, most);
    flats velocity = {team->velocity.x + change.x, team->velocity.z + change.z};
    trpi_floats speed = length_of(velocity);
    trpi_ints moves = speed > 1e-4f;
    team->velocity = (flats){trpi_floats_keep(moves, velocity.x), trpi_floats_keep(moves, velocity.z)};

    flats step = {team->velocity.x * seconds + team->push.x, team->velocity.z * seconds + team->push.z};
    trpi_floats metres = length_of(step);
    trpi_floats fastest = trpi_floats_max(trpi_floats_max(team->speed, speed), trpi_floats_splat(LEAST_PUSH_SPEED));
    team->step_metres = trpi_floats_min(metres, fastest * seconds);
    team->step = scaled(step, team->step_metres / (metres + TINY));
}

// Turns by twice the arctangent of half the angle that is allowed: a little less than that, and with no sine.
static void turn(squad *team, float seconds) {
    trpi_floats steady = team->pace * STEADY_FACING;
    flats onward = {team->velocity.x + team->ahead.x * steady, team->velocity.z + team->ahead.z * steady};
    flats look = {trpi_floats_select(team->watches, team->gaze.x, onward.x),
                  trpi_floats_select(team->watches, team->gaze.z, onward.z)};
    trpi_ints turns = team->goes & (look.x * look.x + look.z * look.z > 1e-4f) & (team->turning_speed > 0);
    look = unit(look);

    flats facing = team->facing;
    trpi_floats half = trpi_floats_min(team->turning_speed * (seconds / 2), trpi_floats_splat(1e3f));
    trpi_floats cosine = 1 - half * half;
    trpi_floats sine = trpi_floats_select(facing.z * look.x - facing.x * look.z > 0, 2 * half, -2 * half);
    flats turned = unit((flats){facing.x * cosine + facing.z * sine, facing.z * cosine - facing.x * sine});
    trpi_ints gets_there = (facing.x * look.x + facing.z * look.z) * (1 + half * half) >= cosine;
    team->facing.x = trpi_floats_select(turns, trpi_floats_select(gets_there, look.x, turned.x), facing.x);
    team->facing.z = trpi_floats_select(turns, trpi_floats_select(gets_there, look.z, turned.z), facing.z);
}

static void take_steps(const trp_crowd *crowd, const squad *team) {
    uint32_t near_edges = 0;
    for (uint32_t lane = 0; lane < team->count; lane++) {
        trpi_walker *walker = team->walkers[lane];
        float metres = team->step_metres[lane];
        walker->velocity = get_lane(&team->velocity, lane);
        walker->facing = get_lane(&team->facing, lane);
        walker->to_go = team->to_go[lane];
        walker->hemmed_in = team->hemmed_in[lane];
        if (metres < walker->clearance && walker->on_level) {
            walker->position.x += team->step.x[lane];
            walker->position.z += team->step.z[lane];
            walker->clearance -= metres;
        } else if (metres > 0) {
            near_edges |= UINT32_C(1) << lane;
        }
    }
    for (; near_edges; near_edges &= near_edges - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(near_edges);
        trpi_walker_step(crowd, team->walkers[lane], get_lane(&team->step, lane), team->step_metres[lane]);
    }
}

void TRPI_KERNEL(trpi_crowd_steer)(const trp_crowd *crowd, trpi_span share) {
    squad team = {0};
    for (team.first = share.first; team.first < share.end; team.first += TRPI_LANES) {
        team.count = share.end - team.first < TRPI_LANES ? share.end - team.first : TRPI_LANES;
        for (uint32_t i = team.first + 2 * TRPI_LANES; i < team.first + 3 * TRPI_LANES && i < share.end; i++) {
            trpi_walker_prefetch(trpi_walker_at(crowd, crowd->grid.order.items[i]));
        }
        muster(crowd, &team);
        choose_pace(&team, crowd->seconds);
        look_ahead(crowd, &team);
        choose_wish(crowd, &team);
        accelerate(&team, give_way(crowd, &team), crowd->seconds);
        turn(&team, crowd->seconds);
        take_steps(crowd, &team);
    }
}
