// The Flee component.
#include "components/roaming/errand.h"

enum { HEADINGS = 12 };

// A refuge is worth this many metres less for each metre that the way to it first leads towards the threat.
static const float COST_OF_CLOSING_IN = 1.5f;

const trp_event_type trp_escaped = {"escaped", .owner = TRP_TYPE(trp_flee)};

static bool is_threatened(const trp_self *self) {
    const trp_flee *flee = self->data;
    return trp_active(self->world, flee->threat) &&
           trp_distance(self->world, self->object, flee->threat) < flee->distance;
}

// Tries a dash in each direction, as far as the navmesh goes. Straight away from the threat would end in a corner.
static trp_vec3 choose_refuge(const trp_self *self) {
    const trp_flee *flee = self->data;
    const trp_navmesh *navmesh = trp_world_navmesh(self->world);
    trp_vec3 threat = trp_position(self->world, flee->threat);
    trp_vec3 best = trp_position(self->world, self->object);
    trp_navpoint here;
    if (!navmesh || !trp_navmesh_nearest(navmesh, best, flee->distance, &here)) {
        return best;
    }
    uint32_t excluded_areas = trp_get(self->world, self->object, trp_agent)->excluded_areas;
    trp_vec3 to_threat = trp_vec3_flat(trp_vec3_sub(threat, here.position));
    float away = trp_atan2(-to_threat.x, -to_threat.z);
    float highest = trp_vec3_distance(best, threat);
    for (int i = 0; i < HEADINGS; i++) {
        float angle = away + 2 * TRP_PI * (float)i / HEADINGS;
        trp_vec3 heading = {trp_sin(angle), 0, trp_cos(angle)};
        trp_navhit end;
        trp_navmesh_raycast(navmesh, here, trp_vec3_along(here.position, heading, flee->distance), excluded_areas,
                            &end);
        float closing_in = trp_clamp(trp_vec3_dot(heading, to_threat), 0, end.distance);
        float worth = trp_vec3_distance(end.point.position, threat) - COST_OF_CLOSING_IN * closing_in;
        if (worth > highest) {
            best = end.point.position;
            highest = worth;
        }
    }
    return best;
}

static void run(const trp_self *self, trp_routine *routine) {
    const trp_flee *flee = self->data;
    const trpi_errand *errand = routine->locals;
    TRP_BEGIN(routine);
    for (;;) {
        if (is_threatened(self)) {
            trpi_errand_begin(self, routine, choose_refuge(self));
        } else if (errand->under_way) {
            trpi_errand_end(self, routine);
            trp_raise_own(self, &trp_escaped, NULL);
        }
        TRP_WAIT_SECONDS(routine, think, flee->think_seconds);
    }
    TRP_END(routine);
}

static void enable(const trp_self *self) {
    if (((const trp_flee *)self->data)->automatic) {
        trp_routine_start(self, run, NULL);
    }
}

TRP_NAMED_COMPONENT(trp_flee, "Flee",
    .defaults = &(const trp_flee){.distance = 10, .think_seconds = 0.4f, .automatic = true},
    .fields = TRP_FIELDS(TRP_FIELD(trp_flee, threat),
                         TRP_FIELD(trp_flee, distance, .min = TRP_SOME(0), .help = "Metres that are far enough."),
                         TRP_FIELD(trp_flee, think_seconds, .min = TRP_SOME(0)),
                         TRP_FIELD(trp_flee, automatic, .help = "It runs while enabled, with no chart.")),
    .needs = TRP_TYPES(trp_agent),
    .routines = TRP_ROUTINES(TRPI_ERRAND_ROUTINE(run)),
    .events = TRP_EVENTS(&trp_escaped),
    .enable = enable);
