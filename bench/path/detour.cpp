#include "detour.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace {

constexpr int MOST_NODES = 65535;
constexpr int LONGEST_CORRIDOR = 8192;
constexpr unsigned short NO_INDEX = 0xFFFF;
constexpr int CORNERS = DT_VERTS_PER_POLYGON;

// Detour's own description of a mesh: for each polygon, its corners and then its neighbours.
struct Outlines {
    std::vector<unsigned short> vertices;
    std::vector<unsigned short> polygons;
    std::map<std::pair<long, long>, unsigned short> vertex_at;
    std::map<std::pair<int, int>, size_t> edge_at;

    unsigned short vertex(long x, long z) {
        const auto found = vertex_at.try_emplace({x, z}, vertices.size() / 3);
        if (found.second) {
            vertices.insert(vertices.end(), {static_cast<unsigned short>(x), 0, static_cast<unsigned short>(z)});
        }
        return found.first->second;
    }

    void add(const std::vector<unsigned short> &corners) {
        const size_t first = polygons.size();
        polygons.resize(first + 2 * size_t{CORNERS}, NO_INDEX);
        for (size_t i = 0; i < corners.size(); i++) {
            const int next = corners[(i + 1) % corners.size()];
            polygons[first + i] = corners[i];
            edge_at[{corners[i], next}] = first + CORNERS + i;
            const auto twin = edge_at.find({next, corners[i]});
            if (twin != edge_at.end()) {
                polygons[first + CORNERS + i] = twin->second / (2 * size_t{CORNERS});
                polygons[twin->second] = first / (2 * size_t{CORNERS});
            }
        }
    }
};

Outlines outline(const trp_navmesh *navmesh, trp_vec3 origin, float cell) {
    Outlines outlines;
    for (uint32_t p = 0; p < trp_navmesh_polygon_limit(navmesh); p++) {
        const uint32_t count = trp_navmesh_polygon(navmesh, p).corner_count;
        std::vector<unsigned short> corners;
        for (uint32_t i = 0; i < count; i++) {
            const trp_vec3 corner = trp_vec3_sub(trp_navmesh_corner(navmesh, p, i, nullptr), origin);
            corners.push_back(outlines.vertex(std::lround(corner.x / cell), std::lround(corner.z / cell)));
            if (corners.size() == CORNERS || i + 1 == count) {
                outlines.add(corners);
                corners = {corners.front(), corners.back()};
            }
        }
    }
    return outlines;
}

} // namespace

double detour_find_paths(const dtNavMesh *navmesh, const pair *pairs, uint32_t count, float *lengths) {
    // Each search clears a table in proportion to the pool, so the pool is no larger than the mesh needs.
    dtNavMeshQuery query;
    query.init(navmesh, std::min(2 * static_cast<int>(recast_polygon_count(navmesh)) + 16, MOST_NODES));
    const dtQueryFilter filter;
    const float reach[3] = {0.6f, 1, 0.6f};
    std::vector<dtPolyRef> corridor(LONGEST_CORRIDOR);
    std::vector<float> points(3 * size_t{LONGEST_CORRIDOR});
    const double start = trp_wall_seconds();
    for (uint32_t i = 0; i < count; i++) {
        dtPolyRef ends[2] = {};
        float from[3];
        float to[3];
        int polygon_count = 0;
        int point_count = 0;
        query.findNearestPoly(&pairs[i].from.x, reach, &filter, &ends[0], from);
        query.findNearestPoly(&pairs[i].to.x, reach, &filter, &ends[1], to);
        query.findPath(ends[0], ends[1], from, to, &filter, corridor.data(), &polygon_count, LONGEST_CORRIDOR);
        query.findStraightPath(from, to, corridor.data(), polygon_count, points.data(), nullptr, nullptr, &point_count,
                               LONGEST_CORRIDOR);
        float length = 0;
        for (size_t k = 1; k < static_cast<size_t>(point_count); k++) {
            length += dtVdist(&points[3 * (k - 1)], &points[3 * k]);
        }
        lengths[i] = polygon_count > 0 && corridor[polygon_count - 1] == ends[1] ? length : -1;
    }
    return trp_wall_seconds() - start;
}

dtNavMesh *detour_copy(const trp_navmesh *navmesh) {
    const trp_bounds bounds = trp_navmesh_summarize(navmesh).bounds;
    const float cell = std::max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z) / (NO_INDEX - 2);
    const Outlines outlines = outline(navmesh, bounds.min, cell);
    const size_t count = outlines.polygons.size() / (2 * size_t{CORNERS});
    const std::vector<unsigned short> flags(count, 1);
    const std::vector<unsigned char> areas(count, 0);

    dtNavMeshCreateParams tile{};
    tile.verts = outlines.vertices.data();
    tile.vertCount = static_cast<int>(outlines.vertices.size() / 3);
    tile.polys = outlines.polygons.data();
    tile.polyFlags = flags.data();
    tile.polyAreas = areas.data();
    tile.polyCount = static_cast<int>(count);
    tile.nvp = CORNERS;
    dtVcopy(tile.bmin, &bounds.min.x);
    dtVcopy(tile.bmax, &bounds.max.x);
    tile.cs = cell;
    tile.ch = cell;
    tile.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &data, &size)) {
        return nullptr;
    }
    dtNavMesh *copy = dtAllocNavMesh();
    copy->init(data, size, DT_TILE_FREE_DATA);
    return copy;
}
