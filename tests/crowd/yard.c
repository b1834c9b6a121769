#include "crowd/yard.h"

#include <stdlib.h>

yard *yard_create(float size_x, float size_z) {
    yard *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->options = trp_agent_defaults();
    self->bake = trp_bake_defaults();
    self->bake.radius = self->options.radius;
    if (size_x > 0) {
        level_add_floor(&self->level, 0, 0, size_x, size_z, 0);
    }
    return self;
}

void yard_open(yard *self) {
    trp_error error;
    trp_allocator allocator = test_heap_allocator(&self->heap);
    self->navmesh = trp_navmesh_bake(level_triangles(&self->level), &self->bake, &error);
    assert_ok(self->navmesh, &error);
    self->crowd = trp_crowd_create(self->navmesh, &allocator, &self->tasks, &error);
    assert_ok(self->crowd, &error);
}

void yard_close(yard *self) {
    trp_crowd_destroy(self->crowd);
    trp_navmesh_destroy(self->navmesh);
    level_free(&self->level);
    assert_int_equal(self->heap.bytes, 0);
    free(self);
}

void yard_wall(yard *self, float min_x, float min_z, float max_x, float max_z) {
    trp_vec3 center = {(min_x + max_x) / 2, 1.5f, (min_z + max_z) / 2};
    level_add_box(&self->level, (test_box){center, {max_x - min_x, 3, max_z - min_z}});
}

uint32_t yard_add(yard *self, trp_vec3 position) {
    trp_error error;
    assert_true(self->count < YARD_MOST_AGENTS);
    assert_ok(trp_crowd_add(self->crowd, position, &self->options, self->count, &self->agents[self->count], &error),
              &error);
    return self->count++;
}

uint32_t yard_send(yard *self, trp_vec3 from, trp_vec3 to) {
    uint32_t agent = yard_add(self, from);
    assert_int_equal(trp_crowd_go_to(self->crowd, self->agents[agent], to), TRP_PATH_COMPLETE);
    return agent;
}

trp_agent_motion yard_motion(const yard *self, uint32_t agent) {
    return trp_crowd_motion(self->crowd, self->agents[agent]);
}

trp_vec3 yard_position(const yard *self, uint32_t agent) {
    return yard_motion(self, agent).position;
}

trp_vec3 yard_random_point(const yard *self, trp_random *random) {
    trp_navpoint point;
    trp_navpoint from = trp_navmesh_largest_part(self->navmesh);
    assert_true(trp_navmesh_random_point(self->navmesh, from, __builtin_inff(), random, &point));
    return point.position;
}

static bool is_on_mesh(const yard *self, trp_vec3 position) {
    trp_navpoint point;
    return trp_navmesh_nearest(self->navmesh, position, 0.02f, &point);
}

// Walls are at least two radii thick on the mesh, so a short step between two points on it goes through none.
static void check_step(const yard *self, trp_agent_motion before, trp_agent_motion after) {
    if (after.activity == TRP_AGENT_CROSSING) {
        return;
    }
    if (!is_on_mesh(self, after.position)) {
        fail_msg("an agent left the mesh at %g %g %g", after.position.x, after.position.y, after.position.z);
    }
    trp_vec3 step = trp_vec3_sub(after.position, before.position);
    bool short_step = trp_vec3_length(trp_vec3_flat(step)) < 0.2f && trp_abs(step.y) <= self->bake.step + 0.5f;
    assert_true(short_step || before.activity == TRP_AGENT_CROSSING || !is_on_mesh(self, before.position));
}

void yard_tick(yard *self) {
    static trp_agent_motion before[YARD_MOST_AGENTS];
    uint32_t checked = self->unchecked ? 0 : self->count;
    for (uint32_t i = 0; i < checked; i++) {
        before[i] = yard_motion(self, i);
    }
    assert_true(trp_crowd_tick(self->crowd, 1.0f / YARD_TICK_RATE));
    for (uint32_t i = 0; i < checked; i++) {
        check_step(self, before[i], yard_motion(self, i));
    }
    trp_crowd_news news;
    for (uint32_t i = 0; trp_crowd_news_at(self->crowd, i, &news); i++) {
        self->arrivals[news.tag] += news.kind == TRP_NEWS_ARRIVED;
        self->links_entered += news.kind == TRP_NEWS_LINK_ENTERED;
    }
}

void yard_run(yard *self, float seconds) {
    for (int tick = 0; tick < trp_round_to_int(seconds * YARD_TICK_RATE); tick++) {
        yard_tick(self);
    }
}

float yard_finish(yard *self, uint32_t first, float most_seconds) {
    for (int tick = 0;; tick++) {
        float seconds = (float)tick / YARD_TICK_RATE;
        while (first < self->count && self->arrivals[first] > 0) {
            first++;
        }
        if (first == self->count) {
            return seconds;
        }
        if (seconds > most_seconds) {
            trp_vec3 at = yard_position(self, first);
            fail_msg("agent %u has not arrived, and is at %g %g %g", first, at.x, at.y, at.z);
        }
        yard_tick(self);
    }
}

float yard_overlap(const yard *self) {
    float deepest = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            float distance = trp_vec3_distance(yard_position(self, i), yard_position(self, j));
            deepest = trp_max(deepest, 2 * self->options.radius - distance);
        }
    }
    return deepest;
}
