// From a question to a path: finds the ends, chooses among the searches, and says honestly what came of it.
#include "nav/path/query.h"

static const float DEFAULT_REACH_METRES = 2;

// How much longer than the shortest a default path may be. It leaves a little of the promised 2% to rounding.
static const float DEFAULT_WEIGHT = 1.0195f;

// The corridor search does not know how much straightening will save, so it looks this much past a known cost.
static const float CORRIDOR_MARGIN = 1.5f;

static const float LOWEST_COST = 1e-6f;
static const float HIGHEST_COST = 1e9f;

static uint32_t part_of(const trp_navquery *query, trp_navpoint point) {
    return query->navmesh->live.polygons.items[point.polygon].part;
}

static uint32_t area_of(const trp_navquery *query, trp_navpoint point) {
    return query->navmesh->live.polygons.items[point.polygon].area;
}

// Whether all the mesh is open and costs the same.
static bool is_plain(const trp_navquery *query, const trpi_trip *trip) {
    uint32_t areas = query->navmesh->live.surface.areas;
    bool plain = (areas & trip->excluded) == 0;
    for (; areas != 0; areas &= areas - 1) {
        plain &= trip->costs[__builtin_ctz(areas)] == trip->costs[area_of(query, trip->from)];
    }
    return plain;
}

// The least that a way over links could cost on a plain mesh, by straight lines.
static float least_cost_by_links(const trp_navquery *query, const trpi_trip *trip, float rate) {
    const trpi_navsurface *surface = &query->navmesh->live.surface;
    float by_one = TRPI_FAR;
    float through_first = TRPI_FAR;
    float after_last = TRPI_FAR;
    bool shortcuts = false; // Unless a link is cheaper than its length, several do no better than the best one.
    for (uint32_t i = 0; i < surface->crossing_count; i++) {
        const trpi_navcrossing *crossing = &surface->crossings[i];
        trpi_xz from = trpi_xz_of(crossing->from.position);
        trpi_xz to = trpi_xz_of(crossing->to.position);
        float cost = trpi_trip_crossing_cost(trip, crossing);
        float through = trpi_xz_distance(trpi_xz_of(trip->from.position), from) * rate + cost;
        float after = trpi_xz_distance(to, trpi_xz_of(trip->to.position)) * rate;
        by_one = trp_min(by_one, through + after);
        through_first = trp_min(through_first, through);
        after_last = trp_min(after_last, after);
        shortcuts |= cost < trpi_xz_distance(from, to) * rate;
    }
    return shortcuts ? through_first + after_last : by_one;
}

static bool gates_use_link(const trp_navquery *query) {
    for (uint32_t i = 1; i + 1 < query->gates.count; i++) {
        if (query->gates.items[i].slot >= query->navmesh->live.edges.count) {
            return true;
        }
    }
    return false;
}

// Takes a way over links in place of the route on foot, if there is a cheaper one.
static bool try_links(trp_navquery *query, trpi_trip *trip) {
    float rate = trip->costs[area_of(query, trip->from)];
    float on_foot = trpi_route_length(&query->route) * rate;
    if (least_cost_by_links(query, trip, rate) >= on_foot) {
        return true;
    }
    trpi_outcome outcome = trpi_search_corridor(query, trip, on_foot * CORRIDOR_MARGIN);
    if (outcome != TRPI_FOUND || !gates_use_link(query)) {
        return outcome != TRPI_NO_MEMORY;
    }
    trpi_route_swap(query);
    float by_link;
    if (!trpi_route_through_gates(query, trip, &by_link)) {
        return false;
    }
    if (by_link >= on_foot) {
        trpi_route_swap(query);
    }
    return true;
}

// Gives TRPI_NOT_FOUND for a route that stops short.
static trpi_outcome find_route(trp_navquery *query, trpi_trip *trip) {
    trpi_route_clear(&query->route);
    trpi_outcome outcome = TRPI_NOT_FOUND;
    if (part_of(query, trip->from) == part_of(query, trip->to) && is_plain(query, trip)) {
        outcome = trpi_search_leg(query, trpi_place_of(trip->from), trpi_place_of(trip->to), 0, trip->weight);
    }
    if (outcome == TRPI_FOUND) {
        bool fits = trpi_route_add(query, trpi_place_of(trip->from)) && trpi_route_add_turns(query) &&
                    trpi_route_add(query, trpi_place_of(trip->to)) &&
                    (query->navmesh->live.crossings.count == 0 || try_links(query, trip));
        return fits ? TRPI_FOUND : TRPI_NO_MEMORY;
    }
    if (outcome != TRPI_NO_MEMORY) {
        outcome = trpi_search_corridor(query, trip, TRPI_FAR);
    }
    float cost;
    return outcome != TRPI_NO_MEMORY && trpi_route_through_gates(query, trip, &cost) ? outcome : TRPI_NO_MEMORY;
}

static trpi_trip trip_from(const trp_navmesh *navmesh, trp_navpoint from, const trp_path_options *options) {
    trpi_trip trip = {
        .from = from, .to = from, .excluded = options->excluded_areas, .weight = options->exact ? 1 : DEFAULT_WEIGHT};
    for (uint32_t area = 0; area < TRP_MAX_AREAS; area++) {
        float own = navmesh->counters.area_costs[area];
        trip.costs[area] = own > 0 ? own : 1;
    }
    for (uint32_t area = 0; options->area_costs && area < TRP_MAX_AREAS; area++) {
        trip.costs[area] =
            options->area_costs[area] > 0 ? trp_clamp(options->area_costs[area], LOWEST_COST, HIGHEST_COST) : 1;
    }
    return trip;
}

// `goal` is the point of the mesh for `position`, or NULL if there is none.
static bool find_path(trp_navquery *query, trp_navpoint from, trp_vec3 position, const trp_navpoint *goal,
                      const trp_path_options *options, trp_path *path) {
    const trp_navmesh *navmesh = query->navmesh;
    trpi_trip trip = trip_from(navmesh, from, options);
    uint32_t closed = options->excluded_areas & ~(UINT32_C(1) << area_of(query, from));
    bool complete = goal && trpi_navlive_leads(&navmesh->live, part_of(query, from), part_of(query, *goal)) &&
                    !((closed >> area_of(query, *goal)) & 1);
    if (complete) {
        trip.to = *goal;
    } else {
        trpi_navmesh_nearest_among(navmesh, position, trp_vec3_distance(from.position, position), part_of(query, from),
                                   closed, &trip.to);
    }
    query->work = 0;
    trpi_outcome outcome = find_route(query, &trip);
    if (outcome == TRPI_NO_MEMORY || (options->follow_ground && !trpi_route_follow_ground(query))) {
        return false;
    }
    const trpi_route *route = &query->route;
    *path = (trp_path){
        .status = complete && outcome == TRPI_FOUND ? TRP_PATH_COMPLETE : TRP_PATH_PARTIAL,
        .points = route->points.items,
        .polygons = route->polygons.items,
        .links = route->links.items,
        .point_count = route->points.count,
        .work = query->work,
    };
    for (uint32_t i = 1; i < path->point_count; i++) {
        path->length += trp_vec3_distance(path->points[i - 1], path->points[i]);
    }
    return true;
}

static const trp_path_options DEFAULTS = {0};

bool trp_navquery_path(trp_navquery *query, trp_vec3 from, trp_vec3 to, const trp_path_options *options,
                       trp_path *path) {
    options = options ? options : &DEFAULTS;
    float reach = options->reach != 0 ? options->reach : query->navmesh->settings.radius + DEFAULT_REACH_METRES;
    trp_navpoint start;
    trp_navpoint goal;
    *path = (trp_path){.status = TRP_PATH_NONE};
    return !trp_vec3_finite(to) || !trp_navmesh_nearest(query->navmesh, from, reach, &start) ||
           find_path(query, start, to, trp_navmesh_nearest(query->navmesh, to, reach, &goal) ? &goal : NULL, options,
                     path);
}

bool trp_navquery_path_between(trp_navquery *query, trp_navpoint from, trp_navpoint to, const trp_path_options *options,
                               trp_path *path) {
    *path = (trp_path){.status = TRP_PATH_NONE};
    return !trpi_navpoint_refresh(query->navmesh, &from) || !trpi_navpoint_refresh(query->navmesh, &to) ||
           find_path(query, from, to.position, &to, options ? options : &DEFAULTS, path);
}
