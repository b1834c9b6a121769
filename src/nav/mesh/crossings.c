// Where links hold on to the live surface, and which parts they let an agent reach from which.
#include "nav/mesh/change.h"

#include <string.h>

enum { WORD_BITS = 64 };

static bool in_use(const trpi_navlink_row *link) {
    return link->generation % 2 == 1 && !link->off;
}

static bool same_ends(const trpi_navlink_row *a, const trpi_navlink_row *b) {
    return in_use(a) == in_use(b) && a->reach == b->reach && memcmp(&a->from, &b->from, sizeof a->from) == 0 &&
           memcmp(&a->to, &b->to, sizeof a->to) == 0;
}

// Sets `moved` if any end looked for a hold again.
static bool take_holds(const trpi_navchange *change, bool *moved) {
    const trp_navmesh *navmesh = change->navmesh;
    trpi_navlive *live = &change->navmesh->live;
    const trpi_navlink_row *links = navmesh->tables[TRPI_NAV_LINKS].rows;
    const trpi_navlink_row *applied = navmesh->applied[TRPI_NAV_LINKS].rows;
    uint32_t held_count = live->holds.count;
    if (!TRPI_SET_COUNT(change->allocator, &live->holds, navmesh->tables[TRPI_NAV_LINKS].count)) {
        return false;
    }
    for (uint32_t i = 0; i < live->holds.count; i++) {
        bool known = i < held_count && same_ends(&links[i], &applied[i]);
        for (int end = 0; end < 2; end++) {
            trp_vec3 position = end == 0 ? links[i].from : links[i].to;
            trp_navpoint *hold = &live->holds.items[i].ends[end];
            if (known && !trpi_bounds_meet(trpi_bounds_around(position, links[i].reach), live->workshop.changed)) {
                continue;
            }
            *moved = true;
            if (!in_use(&links[i]) || !trp_navmesh_nearest(navmesh, position, links[i].reach, hold)) {
                hold->polygon = TRPI_NAV_NONE;
            }
        }
    }
    return true;
}

static trpi_navcrossing crossing_of(const trp_navmesh *navmesh, uint32_t index, uint32_t first_end) {
    const trpi_navlink_row *link = trp_table_row(&navmesh->tables[TRPI_NAV_LINKS], index);
    const trp_navpoint *ends = navmesh->live.holds.items[index].ends;
    float length = trp_vec3_distance(ends[0].position, ends[1].position);
    return (trpi_navcrossing){
        .from = ends[first_end],
        .to = ends[1 - first_end],
        .link = {index, link->generation},
        .cost = link->cost >= 0 ? link->cost : length * trp_navmesh_area_cost(navmesh, link->area),
        .area = link->area,
        .fixed_cost = link->cost >= 0,
    };
}

static bool list_crossings(const trpi_navchange *change) {
    trpi_navlive *live = &change->navmesh->live;
    const trpi_navlink_row *links = change->navmesh->tables[TRPI_NAV_LINKS].rows;
    if (!TRPI_RESERVE(change->allocator, &live->workshop.keys, live->holds.count * 4) ||
        !TRPI_RESERVE(change->allocator, &live->crossings, live->holds.count * 2) ||
        !TRPI_RESERVE(change->allocator, &live->arrivals, live->holds.count * 2)) {
        return false;
    }
    uint64_t *keys = live->workshop.keys.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < live->holds.count; i++) {
        const trp_navpoint *ends = live->holds.items[i].ends;
        if (ends[0].polygon != TRPI_NAV_NONE && ends[1].polygon != TRPI_NAV_NONE) {
            for (uint32_t end = 0; end < (links[i].one_way ? 1U : 2U); end++) {
                keys[count++] = (uint64_t)ends[end].polygon << 32 | i << 1 | end;
            }
        }
    }
    trpi_sort_keys(keys, count);
    for (uint32_t i = 0; i < count; i++) {
        live->crossings.items[i] = crossing_of(change->navmesh, (uint32_t)keys[i] >> 1, keys[i] & 1);
        keys[i] = (uint64_t)live->crossings.items[i].to.polygon << 32 | i;
    }
    trpi_sort_keys(keys, count);
    for (uint32_t i = 0; i < count; i++) {
        live->arrivals.items[i] = (uint32_t)keys[i];
    }
    live->surface.arrivals = live->arrivals.items;
    live->surface.crossings = live->crossings.items;
    live->surface.crossing_count = live->crossings.count = count;
    return true;
}

// The place of a part among the linked ones, or none.
static uint32_t place_of(const trpi_navlive *live, uint32_t part) {
    uint32_t low = 0;
    for (uint32_t high = live->linked_parts.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (live->linked_parts.items[middle] >> 32 < part) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < live->linked_parts.count && live->linked_parts.items[low] >> 32 == part ? low : TRPI_NAV_NONE;
}

static uint32_t place_at(const trpi_navlive *live, trp_navpoint point) {
    return place_of(live, live->polygons.items[point.polygon].part);
}

static bool list_parts(const trpi_navchange *change) {
    trpi_navlive *live = &change->navmesh->live;
    uint64_t *keys = live->workshop.keys.items;
    for (size_t i = 0; i < live->crossings.count; i++) {
        keys[2 * i] = (uint64_t)live->polygons.items[live->crossings.items[i].from.polygon].part << 32;
        keys[2 * i + 1] = (uint64_t)live->polygons.items[live->crossings.items[i].to.polygon].part << 32;
    }
    trpi_sort_keys(keys, live->crossings.count * 2);
    live->linked_parts.count = 0;
    for (uint32_t i = 0; i < live->crossings.count * 2; i++) {
        if ((i == 0 || keys[i] != keys[i - 1]) && !TRPI_PUSH(change->allocator, &live->linked_parts, keys[i])) {
            return false;
        }
    }
    return TRPI_RESERVE(change->allocator, &live->workshop.leaders, live->linked_parts.count);
}

// Parts that two-way links join are one group. Returns the number of groups.
static uint32_t group_parts(trp_navmesh *navmesh) {
    trpi_navlive *live = &navmesh->live;
    const trpi_navlink_row *links = navmesh->tables[TRPI_NAV_LINKS].rows;
    uint32_t *leaders = live->workshop.leaders.items;
    for (uint32_t i = 0; i < live->linked_parts.count; i++) {
        leaders[i] = i;
    }
    for (uint32_t i = 0; i < live->crossings.count; i++) {
        const trpi_navcrossing *crossing = &live->crossings.items[i];
        if (!links[crossing->link.index].one_way) {
            uint32_t a = trpi_leader_of(leaders, place_at(live, crossing->from));
            uint32_t b = trpi_leader_of(leaders, place_at(live, crossing->to));
            leaders[a > b ? a : b] = a > b ? b : a;
        }
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < live->linked_parts.count; i++) {
        uint32_t leader = trpi_leader_of(leaders, i);
        live->linked_parts.items[i] |= leader == i ? count++ : (uint32_t)live->linked_parts.items[leader];
    }
    return count;
}

static uint64_t *row_of(const trpi_navlive *live, uint32_t group) {
    return live->reach.items + (size_t)group * live->tally.reach_words;
}

static bool group_leads(const trpi_navlive *live, uint32_t from, uint32_t to) {
    return (row_of(live, from)[to / WORD_BITS] >> (to % WORD_BITS)) & 1;
}

static bool find_reach(const trpi_navchange *change) {
    trpi_navlive *live = &change->navmesh->live;
    uint32_t count = group_parts(change->navmesh);
    uint32_t words = live->tally.reach_words = (count + WORD_BITS - 1) / WORD_BITS;
    uint32_t most = live->linked_parts.count; // If links were taken away.
    if (!TRPI_RESERVE(change->allocator, &live->reach, most * (most / WORD_BITS + 1))) {
        return false;
    }
    live->reach.count = count * words;
    for (uint32_t i = 0; i < live->reach.count; i++) {
        live->reach.items[i] = 0;
    }
    for (uint32_t group = 0; group < count; group++) {
        row_of(live, group)[group / WORD_BITS] = UINT64_C(1) << (group % WORD_BITS);
    }
    // Whatever leads to the start of a crossing leads to all that its end does.
    for (uint32_t i = 0; i < live->crossings.count; i++) {
        uint32_t from = (uint32_t)live->linked_parts.items[place_at(live, live->crossings.items[i].from)];
        uint32_t to = (uint32_t)live->linked_parts.items[place_at(live, live->crossings.items[i].to)];
        for (uint32_t group = group_leads(live, from, to) ? count : 0; group < count; group++) {
            for (uint32_t word = group_leads(live, group, from) ? 0 : words; word < words; word++) {
                row_of(live, group)[word] |= row_of(live, to)[word];
            }
        }
    }
    return true;
}

bool trpi_navlive_link(const trpi_navchange *change, bool relist) {
    return take_holds(change, &relist) &&
           (!relist || (list_crossings(change) && list_parts(change) && find_reach(change)));
}

bool trpi_navlive_leads(const trpi_navlive *live, uint32_t from, uint32_t to) {
    if (from == to || live->linked_parts.count == 0) {
        return from == to;
    }
    uint32_t from_place = place_of(live, from);
    uint32_t to_place = place_of(live, to);
    return from_place != TRPI_NAV_NONE && to_place != TRPI_NAV_NONE &&
           group_leads(live, (uint32_t)live->linked_parts.items[from_place],
                       (uint32_t)live->linked_parts.items[to_place]);
}
