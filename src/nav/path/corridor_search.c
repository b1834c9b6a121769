// A* from edge to edge and over links, by the costs of areas. It crosses each edge on the straight way to what it heads
// for.
#include "nav/path/query.h"

typedef struct search {
    trp_navquery *query;
    const trpi_navsurface *surface;
    const trpi_trip *trip;
    const trpi_beacons *beacons;
    uint32_t first_crossing_slot;
    float bound;
} search;

static bool reach(const search *hunt, trpi_place place, uint32_t slot, uint32_t parent, float cost) {
    float key = cost + trpi_beacons_estimate(hunt->beacons, place.point, &(trpi_xz){0});
    const trpi_step *known = trpi_query_step_at(hunt->query, slot);
    return key >= hunt->bound || (known && known->key <= key) ||
           trpi_query_add_step(hunt->query, (trpi_step){place, slot, parent, cost, key});
}

// The point of an edge on the shortest way from `point`, by that edge, to the goal.
static trpi_xz crossing_point(trpi_xz point, trpi_xz from, trpi_xz to, trpi_xz goal) {
    trpi_xz beyond = trpi_xz_beyond(to, from, goal);
    double from_side = trpi_xz_side(point, beyond, from);
    double span = from_side - trpi_xz_side(point, beyond, to);
    return span < 0 ? trpi_xz_between(from, to, from_side / span) : trpi_xz_nearest(from, to, point);
}

// An agent that starts in an excluded area may walk on in it, but not come back.
static bool may_enter(const search *hunt, uint32_t area, uint32_t polygon) {
    uint32_t next = hunt->surface->polygons[polygon].area;
    return next == area || !((hunt->trip->excluded >> next) & 1);
}

static bool expand(const search *hunt, uint32_t index, trpi_step step) {
    const trpi_navsurface *surface = hunt->surface;
    const trpi_navpolygon *polygon = &surface->polygons[step.place.polygon];
    float rate = hunt->trip->costs[polygon->area];
    trpi_xz aim;
    trpi_beacons_estimate(hunt->beacons, step.place.point, &aim);
    bool fits = true;
    for (uint32_t e = polygon->first_edge; fits && e < polygon->first_edge + polygon->edge_count; e++) {
        const trpi_navedge *edge = &surface->edges[e];
        if (e != step.slot && edge->neighbor != TRPI_NAV_NONE && may_enter(hunt, polygon->area, edge->neighbor)) {
            trpi_xz point = crossing_point(step.place.point, trpi_edge_start(edge),
                                           trpi_spoke_end(surface, (trpi_spoke){step.place.polygon, e}), aim);
            fits = reach(hunt, (trpi_place){point, edge->neighbor}, edge->twin, index,
                         step.cost + trpi_xz_distance(step.place.point, point) * rate);
        }
    }
    trpi_crossing_walk departures = trpi_crossings_in(surface, surface->departures, step.place.polygon);
    for (uint32_t c; fits && (c = trpi_crossing_next(&departures)) != TRPI_NAV_NONE;) {
        const trpi_navcrossing *crossing = &surface->crossings[c];
        float walk = trpi_xz_distance(step.place.point, trpi_xz_of(crossing->from.position)) * rate;
        if (may_enter(hunt, polygon->area, crossing->to.polygon)) {
            fits = reach(hunt, trpi_place_of(crossing->to), hunt->first_crossing_slot + c, index,
                         step.cost + walk + trpi_trip_crossing_cost(hunt->trip, crossing));
        }
    }
    return fits;
}

static bool list_gates(const search *hunt, uint32_t last) {
    trp_navquery *query = hunt->query;
    const trpi_step *steps = query->steps.items;
    uint32_t count = 1;
    for (uint32_t s = last; s != TRPI_NAV_NONE; s = steps[s].parent) {
        count++;
    }
    if (!TRPI_SET_COUNT(&query->allocator, &query->gates, count)) {
        return false;
    }
    trpi_place end = trpi_place_of(hunt->trip->to);
    query->gates.items[--count] = (trpi_gate){end, end, TRPI_NAV_NONE};
    for (uint32_t s = last; s != TRPI_NAV_NONE; s = steps[s].parent) {
        trpi_gate gate = {steps[s].place, steps[s].place, steps[s].slot};
        if (gate.slot < hunt->first_crossing_slot) {
            gate.before.polygon = steps[steps[s].parent].place.polygon;
        } else if (gate.slot != TRPI_NAV_NONE) {
            gate.before = trpi_place_of(hunt->surface->crossings[gate.slot - hunt->first_crossing_slot].from);
        }
        query->gates.items[--count] = gate;
    }
    return true;
}

// Moves the end to the nearest point of all the polygons that the search came to, and returns the step into it.
static uint32_t settle_for_nearest(const trp_navquery *query, trpi_trip *trip) {
    trp_vec3 goal = trip->to.position;
    uint32_t best = 0;
    float least = TRPI_FAR;
    for (uint32_t s = 0; s < query->steps.count; s++) {
        uint32_t polygon = query->steps.items[s].place.polygon;
        trp_vec3 point = trpi_navmesh_clamp(query->navmesh, polygon, goal);
        if (trp_vec3_distance(point, goal) < least) {
            least = trp_vec3_distance(point, goal);
            trip->to = (trp_navpoint){point, polygon};
            best = s;
        }
    }
    return best;
}

trpi_outcome trpi_search_corridor(trp_navquery *query, trpi_trip *trip, const trpi_beacons *beacons, float bound) {
    const trpi_navlive *live = &query->navmesh->live;
    search hunt = {query, &live->surface, trip, beacons, live->edges.count, bound};
    bool fits = trpi_query_begin_steps(query) &&
                trpi_query_add_step(query, (trpi_step){trpi_place_of(trip->from), TRPI_NAV_NONE, TRPI_NAV_NONE, 0, 0});
    uint32_t best = TRPI_NAV_NONE;
    while (fits && query->heap.count > 0 && query->heap.items[0].key < hunt.bound) {
        uint32_t index = trpi_heap_pop(&query->heap).value;
        trpi_step step = query->steps.items[index];
        if (step.slot != TRPI_NAV_NONE && query->slots.items[step.slot].step != index) {
            continue;
        }
        query->steps.items[index].key = 0; // No later step replaces it.
        query->work += TRPI_HEAVY_WORK;
        if (step.place.polygon == trip->to.polygon) {
            float cost = step.cost + trpi_xz_distance(step.place.point, trpi_xz_of(trip->to.position)) *
                                         trip->costs[live->polygons.items[step.place.polygon].area];
            best = cost < hunt.bound ? index : best;
            hunt.bound = trp_min(cost, hunt.bound);
        }
        fits = expand(&hunt, index, step);
    }
    trpi_outcome outcome = best != TRPI_NAV_NONE ? TRPI_FOUND : TRPI_NOT_FOUND;
    if (fits && outcome == TRPI_NOT_FOUND && bound == TRPI_FAR) {
        best = settle_for_nearest(query, trip);
    }
    return fits && (best == TRPI_NAV_NONE || list_gates(&hunt, best)) ? outcome : TRPI_NO_MEMORY;
}
