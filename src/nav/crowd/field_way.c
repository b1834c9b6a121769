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
        const trpi_label *label = trpi_field_label(crowd, index, journey->end.polygon);
        if (!label) {
            continue;
        }
        // An agent keeps to its field for longer than it would join it, since the goal lags behind a quick target.
        float limit = journey->field == index + 1 ? 3 * TRPI_SHARING_METRES : TRPI_SHARING_METRES;
        float metres = trpi_turn_metres(trpi_label_turn(label, end), end);
        if (metres <= limit && (serving == TRPI_NAV_NONE || metres < *gap)) {
            serving = index;
            *gap = metres;
        }
    }
    return serving;
}

// The first turn of a label's way from a point, if that must lead through an edge.
static trpi_turn turn_through(const trpi_label *label, trpi_xz from, trpi_xz left, trpi_xz right) {
    trpi_turn turn = trpi_label_turn(label, from);
    if (trpi_xz_leftness(from, left, turn.point) <= 0 && trpi_xz_leftness(from, right, turn.point) >= 0) {
        turn.link = 0;
        return turn;
    }
    trpi_turn by_left = trpi_turn_before(trpi_label_turn(label, left), left, 1);
    trpi_turn by_right = trpi_turn_before(trpi_label_turn(label, right), right, -1);
    return trpi_turn_metres(by_left, from) <= trpi_turn_metres(by_right, from) ? by_left : by_right;
}

// A label is the best way from one point of its polygon, so from another a neighbour's may be better. Only those that
// the search came to earlier count, which keeps a way from going round in circles.
static bool comes_earlier(const trpi_label *other, const trpi_label *own) {
    return !own || other->search > own->search || (other->search == own->search && other->key < own->key);
}

bool trpi_field_turn(const trp_crowd *crowd, uint32_t field, const trpi_walker *walker, trpi_turn *turn) {
    const trpi_ground *ground = trpi_walker_ground(crowd, walker);
    const trpi_navsurface *surface = ground->surface;
    const trpi_navpolygon *polygon = &surface->polygons[walker->polygon];
    const trpi_label *own = trpi_field_label(crowd, field, walker->polygon);
    trpi_xz from = trpi_xz_of(walker->position);
    float least = __builtin_inff();
    if (own && (own->parent == walker->polygon || own->turn.link)) {
        *turn = own->turn;
        least = trpi_turn_metres(*turn, from) + own->surcharge;
    }
    for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
        uint32_t neighbor = surface->edges[edge].neighbor;
        const trpi_label *label = trpi_field_label(crowd, field, neighbor);
        if (own && neighbor == own->parent && !own->turn.link) {
            label = own;
        } else if (!label || !comes_earlier(label, own) || (own && !ground->even_costs)) {
            continue;
        }
        trpi_xz left = trpi_edge_start(&surface->edges[trpi_navedge_next(polygon, edge)]);
        trpi_turn through = turn_through(label, from, left, trpi_edge_start(&surface->edges[edge]));
        float cost = trpi_turn_metres(through, from) + label->surcharge;
        if (cost < least) {
            least = cost;
            *turn = through;
        }
    }
    return trp_finite(least);
}
