#include "baking.h"

#include <stdlib.h>

trp_navmesh *bake(const test_level *level, const trp_bake_options *options) {
    trp_error error;
    trp_navmesh *navmesh = trp_navmesh_bake(level_triangles(level), options, &error);
    assert_ok(navmesh, &error);
    return navmesh;
}

trp_navmesh *bake_once(test_level level, const trp_bake_options *options) {
    trp_navmesh *navmesh = bake(&level, options);
    level_free(&level);
    return navmesh;
}

test_level flat_ground(float side) {
    test_level level = {0};
    level_add_floor(&level, 0, 0, side, side, 0);
    return level;
}

bool has_mesh_at(const trp_navmesh *navmesh, float x, float y, float z) {
    return trp_navmesh_nearest(navmesh, (trp_vec3){x, y, z}, 0.15f, &(trp_navpoint){0});
}

trp_navpoint point_at(const trp_navmesh *navmesh, float x, float y, float z) {
    trp_navpoint point = {0};
    if (!trp_navmesh_nearest(navmesh, (trp_vec3){x, y, z}, 0.5f, &point)) {
        fail_msg("no mesh near (%g, %g, %g)", x, y, z);
    }
    return point;
}

bool joined(const trp_navmesh *navmesh, trp_vec3 from, trp_vec3 to) {
    return trp_navmesh_reachable(navmesh, point_at(navmesh, from.x, from.y, from.z),
                                 point_at(navmesh, to.x, to.y, to.z));
}

float path_length(const trp_navmesh *navmesh, trp_vec3 from, trp_vec3 to) {
    trp_navquery *query = trp_navquery_create(navmesh, NULL);
    trp_path path = {0};
    assert_true(trp_navquery_path(query, from, to, &(trp_path_options){.exact = true}, &path));
    assert_int_equal(path.status, TRP_PATH_COMPLETE);
    trp_navquery_destroy(query);
    return path.length;
}

void assert_same_mesh(const trp_navmesh *a, const trp_navmesh *b) {
    size_t size = trp_navmesh_encode(a, NULL, 0);
    assert_int_equal(trp_navmesh_encode(b, NULL, 0), size);
    char *bytes = malloc(2 * size);
    trp_navmesh_encode(a, bytes, size);
    trp_navmesh_encode(b, bytes + size, size);
    assert_memory_equal(bytes, bytes + size, size);
    free(bytes);
}
