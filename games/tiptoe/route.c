// There are too many routes to count: about 10^260 on 200 by 20, and soon more than a double holds. So this is a
// Boltzmann sampler. It draws routes of any distance d with odds of exp(bias * d), until one has the right distance.
// Routes of one distance have the same odds, so the result is even whatever the bias. The bias only sets how many tries
// it takes, and is tuned to make the right distance the average: then it is a few hundred on 200 by 20.
//
// It uses only trp_exp and the four operations, so a seed gives the same route on every platform.
#include "route.h"

#include <stdlib.h>

enum { MOST_TUNINGS = 32 };

static const float STRONGEST_BIAS = 16;

// What lies ahead of a route that has picked a tile.
typedef struct Outlook {
    float odds;     // Of all the ways on from here, as a share of its row's, so that nothing overflows.
    float distance; // That they go, on average.
} Outlook;

typedef struct Sampler {
    Route route;
    Outlook *outlooks; // Row by row.
    float *step_odds;  // By the length of the step.
    float *pick_odds;  // By column: what weigh_picks leaves.
} Sampler;

enum { NO_PICK = -1 };

static int32_t step_between(int32_t from, int32_t to) {
    return from == NO_PICK ? 0 : abs(to - from);
}

// Weighs a row's columns, given the pick in the row before, and returns their sum.
static Outlook weigh_picks(const Sampler *sampler, int32_t row, int32_t from) {
    const Outlook *outlooks = &sampler->outlooks[row * sampler->route.columns];
    double odds = 0;
    double distance = 0;
    for (int32_t to = 0; to < sampler->route.columns; to++) {
        int32_t step = step_between(from, to);
        sampler->pick_odds[to] = outlooks[to].odds * (from == NO_PICK ? 1 : sampler->step_odds[step]);
        odds += sampler->pick_odds[to];
        distance += sampler->pick_odds[to] * ((double)step + outlooks[to].distance);
    }
    return (Outlook){(float)odds, odds > 0 ? (float)(distance / odds) : 0};
}

// Works out every outlook, from the last row back. Returns the average distance of a whole route.
static float set_bias(const Sampler *sampler, float bias) {
    const Route *route = &sampler->route;
    int32_t likeliest_step = bias > 0 ? route->longest_step : 0;
    for (int32_t step = 0; step <= route->longest_step; step++) {
        sampler->step_odds[step] = trp_exp(bias * (float)(step - likeliest_step));
    }
    for (int32_t row = route->rows - 1; row >= 0; row--) {
        Outlook *outlooks = &sampler->outlooks[row * route->columns];
        float sum = 0;
        for (int32_t column = 0; column < route->columns; column++) {
            outlooks[column] = row + 1 < route->rows ? weigh_picks(sampler, row + 1, column) : (Outlook){.odds = 1};
            sum += outlooks[column].odds;
        }
        for (int32_t column = 0; column < route->columns; column++) {
            outlooks[column].odds /= sum;
        }
    }
    return weigh_picks(sampler, 0, NO_PICK).distance;
}

// The average distance grows with the bias, so halving finds it.
static void tune(const Sampler *sampler) {
    float low = -STRONGEST_BIAS;
    float high = STRONGEST_BIAS;
    for (int i = 0; i < MOST_TUNINGS; i++) {
        float bias = (low + high) / 2;
        float excess = set_bias(sampler, bias) - (float)sampler->route.distance;
        if (trp_abs(excess) < 0.5f) {
            return;
        }
        low = excess < 0 ? bias : low;
        high = excess > 0 ? bias : high;
    }
}

// Returns the distance of the route that it drew.
static int32_t try_route(const Sampler *sampler, int32_t *picks, trp_random *random) {
    int32_t distance = 0;
    for (int32_t row = 0; row < sampler->route.rows; row++) {
        int32_t from = row > 0 ? picks[row - 1] : NO_PICK;
        weigh_picks(sampler, row, from);
        picks[row] = (int32_t)trp_random_weighted(random, sampler->pick_odds, sampler->route.columns);
        distance += step_between(from, picks[row]);
    }
    return distance;
}

bool route_draw(Route route, int32_t *picks, trp_random *random, const trp_allocator *allocator) {
    Sampler sampler = {
        .route = route,
        .outlooks = trp_allocate(allocator, route.rows * route.columns, sizeof(Outlook)),
        .step_odds = trp_allocate(allocator, route.columns, sizeof(float)),
        .pick_odds = trp_allocate(allocator, route.columns, sizeof(float)),
    };
    bool ready = sampler.outlooks && sampler.step_odds && sampler.pick_odds;
    if (ready) {
        tune(&sampler);
        while (try_route(&sampler, picks, random) != route.distance) {
        }
    }
    trp_free(allocator, sampler.outlooks, route.rows * route.columns, sizeof(Outlook));
    trp_free(allocator, sampler.step_odds, route.columns, sizeof(float));
    trp_free(allocator, sampler.pick_odds, route.columns, sizeof(float));
    return ready;
}
