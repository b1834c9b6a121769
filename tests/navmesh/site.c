#include "site.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 1024, SAMPLES_PER_SEGMENT = 12, FINGERPRINT_PATHS = 12 };
static const float ON_MESH_METRES = 0.003f;

site site_of(trp_navmesh *navmesh, const trp_error *error) {
    assert_ok(navmesh != NULL, error);
    site place = {navmesh, trp_navquery_create(navmesh, NULL)};
    assert_non_null(place.query);
    return place;
}

trp_navmesh *navmesh_drawn(const char *rows, const trp_allocator *allocator, trp_error *error) {
    static const trp_vec3 CORNERS[4] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}};
    trp_vec3 vertices[4 * MOST_CELLS];
    uint32_t indices[4 * MOST_CELLS];
    uint32_t corner_counts[MOST_CELLS];
    uint8_t areas[MOST_CELLS];
    trp_navpolygons polygons = {vertices, indices, corner_counts, areas, .height = 2};
    assert_true(strlen(rows) <= MOST_CELLS);
    trp_vec3 cell = {0, 0, 0};
    for (const char *mark = rows; *mark; mark++) {
        if (*mark != '\n' && *mark != '#') {
            for (int i = 0; i < 4; i++) {
                indices[polygons.vertex_count] = polygons.vertex_count;
                vertices[polygons.vertex_count++] = trp_vec3_add(cell, CORNERS[i]);
            }
            corner_counts[polygons.polygon_count] = 4;
            areas[polygons.polygon_count++] = *mark == '.' ? 0 : *mark - '0';
        }
        cell = *mark == '\n' ? AT(0, cell.z + 1) : AT(cell.x + 1, cell.z);
    }
    return trp_navmesh_import(&polygons, allocator, error);
}

site site_drawn(const char *rows) {
    trp_error error;
    return site_of(navmesh_drawn(rows, NULL, &error), &error);
}

site site_open(float side) {
    trp_navpolygons square = {
        .vertices = (trp_vec3[]){AT(0, 0), AT(0, side), AT(side, side), AT(side, 0)},
        .indices = (uint32_t[]){0, 1, 2, 3},
        .corner_counts = (uint32_t[]){4},
        .vertex_count = 4,
        .polygon_count = 1,
        .height = 2,
    };
    trp_error error;
    return site_of(trp_navmesh_import(&square, NULL, &error), &error);
}

site site_baked(test_level *level, const trp_bake_options *options) {
    trp_error error;
    trp_navmesh *navmesh = trp_navmesh_bake(level_triangles(level), options, &error);
    level_free(level);
    return site_of(navmesh, &error);
}

void site_free(site *place) {
    trp_navquery_destroy(place->query);
    trp_navmesh_destroy(place->navmesh);
}

trp_navpoint site_point(const site *place, trp_vec3 position) {
    trp_navpoint point;
    assert_true(trp_navmesh_nearest(place->navmesh, position, 1, &point));
    return point;
}

trp_navpoint site_random_point(const site *place, trp_random *random) {
    trp_navpoint point;
    assert_true(
        trp_navmesh_random_point(place->navmesh, trp_navmesh_largest_part(place->navmesh), INFINITY, random, &point));
    return point;
}

trp_navobstacle site_add_box(const site *place, float x, float z, float width, float depth) {
    trp_navobstacle obstacle;
    trp_error error;
    assert_ok(trp_navmesh_add_obstacle(place->navmesh, (trp_navshape){{x, 1, z}, {width, 2, depth}}, &obstacle, &error),
              &error);
    return obstacle;
}

trp_navshape random_shape(trp_random *random, float side) {
    test_box box = level_random_box(random, side);
    float radius = trp_random_chance(random, 0.3f) ? 0.7f : 0;
    return (trp_navshape){box.center, box.size, radius, trp_random_chance(random, 0.3f) ? 0 : box.yaw};
}

// Whether any storey is over or under a position.
static bool is_over_mesh(const trp_navmesh *navmesh, trp_vec3 position) {
    trp_navpoint nearest;
    trp_bounds bounds = {0};
    for (int i = 0; trp_navmesh_nearest(navmesh, position, INFINITY, &nearest); i++) {
        if (trp_vec3_length(trp_vec3_flat(trp_vec3_sub(nearest.position, position))) <= ON_MESH_METRES) {
            return true;
        }
        bounds = i == 0 ? trp_navmesh_summarize(navmesh).bounds : bounds;
        position.y = bounds.min.y + (float)i / 16;
        if (position.y > bounds.max.y + 1) {
            break;
        }
    }
    return false;
}

trp_path site_path(const site *place, trp_vec3 from, trp_vec3 to, const trp_path_options *options) {
    trp_path path;
    assert_true(trp_navquery_path(place->query, from, to, options, &path));
    for (uint32_t i = 0; i + 1 < path.point_count; i++) {
        for (int k = 0; path.links[i].generation == 0 && k <= SAMPLES_PER_SEGMENT; k++) {
            trp_vec3 sample = trp_vec3_lerp(path.points[i], path.points[i + 1], (float)k / SAMPLES_PER_SEGMENT);
            assert_true(is_over_mesh(place->navmesh, sample));
        }
    }
    return path;
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    return trp_random_seeded(hash).state ^ trp_name_of_span(bytes, size).id;
}

uint64_t site_fingerprint(const site *place) {
    uint64_t hash = 0;
    for (uint32_t p = 0; p < trp_navmesh_polygon_limit(place->navmesh); p++) {
        for (uint32_t i = 0; i < trp_navmesh_polygon(place->navmesh, p).corner_count; i++) {
            bool wall;
            trp_vec3 corner = trp_navmesh_corner(place->navmesh, p, i, &wall);
            hash = mix(hash + p + wall, &corner, sizeof corner);
        }
    }
    trp_random random = trp_random_seeded(1);
    trp_bounds bounds = trp_navmesh_summarize(place->navmesh).bounds;
    for (int i = 0; i < FINGERPRINT_PATHS; i++) {
        trp_vec3 from = site_random_point(place, &random).position;
        trp_vec3 to = trp_vec3_lerp(bounds.min, bounds.max, trp_random_unit(&random));
        trp_path path;
        assert_true(trp_navquery_path(place->query, from, to, &(trp_path_options){.exact = i % 2}, &path));
        hash = mix(hash + path.work + path.status, path.points, path.point_count * sizeof *path.points);
        hash = mix(hash, path.polygons, path.point_count * sizeof *path.polygons);
    }
    return hash;
}

bool load_tables(const trp_state *to, const trp_state *from, trp_error *error) {
    const trp_table *source;
    for (uint32_t i = 0; (source = from->table(from->owner, i)); i++) {
        trp_table *table = to->table(to->owner, i);
        assert_true(trp_layout_check(table->layout, NULL) && trp_table_resize(table, to->allocator, source->count));
        if (source->count > 0) {
            memcpy(table->rows, source->rows, (size_t)source->count * source->layout->size);
        }
    }
    return to->loaded(to->owner, error);
}

uint64_t rounds(void) {
    const char *text = getenv("TROUPE_TEST_ROUNDS");
    return text ? strtoull(text, NULL, 10) : 4;
}
