#include "quality.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

namespace {

// Recast's heights are up to two cell heights above the ground, and both outlines stray by a cell or so.
constexpr float REACH_METRES = 0.9f;

struct Spot {
    trp_vec3 center;
    double area;
};

struct Part {
    std::vector<Spot> spots;
    double area;
};

double turn(trp_vec3 a, trp_vec3 b, trp_vec3 c) {
    return double{b.z - a.z} * (c.x - a.x) - double{b.x - a.x} * (c.z - a.z);
}

Spot spot_of(const dtNavMeshQuery &query, dtPolyRef reference, const dtMeshTile &tile, const dtPoly &polygon) {
    auto corner = [&](int i) {
        const float *at = tile.verts + 3 * polygon.verts[i % polygon.vertCount];
        return trp_vec3{at[0], at[1], at[2]};
    };
    Spot spot{};
    for (int i = 0; i < polygon.vertCount; i++) {
        spot.center = trp_vec3_along(spot.center, corner(i), 1.0f / static_cast<float>(polygon.vertCount));
        spot.area += turn(corner(0), corner(i), corner(i + 1)) / 2;
    }
    query.getPolyHeight(reference, &spot.center.x, &spot.center.y);
    return spot;
}

Part flood(const dtNavMesh &mesh, const dtNavMeshQuery &query, dtPolyRef first, std::set<dtPolyRef> &seen) {
    Part part{};
    for (std::vector<dtPolyRef> open{first}; !open.empty();) {
        const dtPolyRef reference = open.back();
        open.pop_back();
        const dtMeshTile *tile = nullptr;
        const dtPoly *polygon = nullptr;
        mesh.getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
        part.spots.push_back(spot_of(query, reference, *tile, *polygon));
        part.area += part.spots.back().area;
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
            if (seen.insert(tile->links[link].ref).second) {
                open.push_back(tile->links[link].ref);
            }
        }
    }
    return part;
}

std::vector<Part> parts_largest_first(const dtNavMesh &mesh) {
    dtNavMeshQuery query;
    query.init(&mesh, 1);
    std::vector<Part> parts;
    std::set<dtPolyRef> seen;
    for (int i = 0; i < mesh.getMaxTiles(); i++) {
        const dtMeshTile *tile = mesh.getTile(i);
        for (int polygon = 0; tile->header && polygon < tile->header->polyCount; polygon++) {
            const dtPolyRef reference = mesh.getPolyRefBase(tile) | polygon;
            if (seen.insert(reference).second) {
                parts.push_back(flood(mesh, query, reference, seen));
            }
        }
    }
    std::stable_sort(parts.begin(), parts.end(), [](const Part &a, const Part &b) { return a.area > b.area; });
    return parts;
}

// Whether the first thing above a point is the back of a triangle.
bool is_under_a_back(trp_triangles level, trp_vec3 point) {
    double nearest = INFINITY;
    bool back = false;
    for (const uint32_t *at = level.indices; at < level.indices + 3 * level.triangle_count; at += 3) {
        const trp_vec3 a = level.vertices[at[0]], b = level.vertices[at[1]], c = level.vertices[at[2]];
        const double whole = turn(a, b, c);
        const double u = turn(point, b, c) / whole, v = turn(a, point, c) / whole, w = 1 - u - v;
        const double y = u * a.y + v * b.y + w * c.y;
        if (u >= 0 && v >= 0 && w >= 0 && y > point.y + REACH_METRES && y < nearest) {
            nearest = y;
            back = whole > 0;
        }
    }
    return back;
}

} // namespace

comparison compare_with_recast(const trp_navmesh *ours, const dtNavMesh *peer, trp_triangles level) {
    comparison found{};
    std::set<uint32_t> matched;
    for (const Part &part : parts_largest_first(*peer)) {
        std::map<uint32_t, double> shares;
        double covered = 0;
        for (const Spot &spot : part.spots) {
            trp_navpoint point;
            if (trp_navmesh_nearest(ours, spot.center, REACH_METRES, &point)) {
                shares[trp_navmesh_polygon(ours, point.polygon).part] += spot.area;
                covered += spot.area;
            }
        }
        if (shares.empty() && is_under_a_back(level, part.spots[0].center)) {
            continue;
        }
        found.outside_solids += part.area;
        found.missing += part.area - covered;
        auto most = std::max_element(shares.begin(), shares.end(), [](auto a, auto b) { return a.second < b.second; });
        if (most != shares.end()) {
            found.cut_off += covered - most->second;
            found.joined += matched.insert(most->first).second ? 0 : most->second;
        }
    }
    return found;
}
