// Reading a way from a field.
#include "nav/crowd/field.h"

uint32_t trpi_field_serving(const trp_crowd *crowd, const trpi_walker *walker, const trpi_journey *journey,
                            float *gap) {
    uint32_t serving = TRPI_NAV_NONE;
    trpi_xz end = trpi_xz_of(journey->end.position);
    for (uint32_t index = 0; index < TRPI_MAX_FIELDS; index++) {
        const trpi_field *field = &crowd->ledger.fields[index];
        if (field->search == 0 || field->ground != walker->ground ||
            field->excluded_areas != walker->options.excluded_areas) {
            continue;
        }
        const trpi_signpost *signpost = trpi_field_signpost(crowd, index, journey->end.polygon);
        if (!signpost) {
            continue;
        }
        // An agent keeps to its field for longer than it would join it, since the goal lags behind a quick target.
        float limit = journey->field == index + 1 ? 3 * TRPI_SHARING_METRES : TRPI_SHARING_METRES;
        float metres = trpi_turn_metres(trpi_signpost_turn(signpost, end), end);
        if (metres <= limit && (serving == TRPI_NAV_NONE || metres < *gap)) {
            serving = index;
            *gap = metres;
        }
    }
    return serving;
}

// A signpost is the best way from one point of its polygon, so from another a neighbour's may be better. An older one
// cannot be compared, since it leads to another goal.
static bool is_rival(const trpi_signpost *other, uint32_t other_polygon, const trpi_signpost *own,
                     uint32_t own_polygon) {
    return other->search >= own->search && other->parent != own_polygon &&
           (other_polygon != own->parent || own->turn.link);
}

bool trpi_field_turn(const trp_crowd *crowd, uint32_t field, const trpi_walker *walker, trpi_turn *turn) {
    const trpi_ground *ground = trpi_walker_ground(crowd, walker);
    const trpi_navsurface *surface = ground->surface;
    const trpi_navpolygon *polygon = &surface->polygons[walker->polygon];
    const trpi_signpost *own = trpi_field_signpost(crowd, field, walker->polygon);
    trpi_xz from = trpi_xz_of(walker->position);
    float least = __builtin_inff();
    if (own) {
        *turn = trpi_signpost_turn(own, from);
        least = trpi_turn_metres(*turn, from) + own->surcharge;
    }
    for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
        uint32_t neighbor = surface->edges[edge].neighbor;
        const trpi_signpost *signpost = trpi_field_signpost(crowd, field, neighbor);
        if (!signpost || (own && !(ground->even_costs && is_rival(signpost, neighbor, own, walker->polygon)))) {
            continue;
        }
        trpi_signpost beyond =
            trpi_signpost_through(signpost, trpi_edge_start(&surface->edges[edge]),
                                  trpi_edge_start(&surface->edges[trpi_navedge_next(polygon, edge)]));
        trpi_turn through = trpi_signpost_turn(&beyond, from);
        float cost = trpi_turn_metres(through, from) + signpost->surcharge;
        if (cost < least) {
            least = cost;
            *turn = through;
        }
    }
    return trp_finite(least);
}
