#include "recast/recast.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace {

constexpr int REFERENCE_BITS = 22; // What a dtPolyRef has for the tile and the polygon together.

template <typename Type> using Owned = std::unique_ptr<Type, void (*)(Type *)>;

// The triangles that reach into one tile.
struct Batch {
    std::vector<int> indices;
    std::vector<unsigned char> areas;
};

const float *coordinates(trp_triangles level) {
    return &level.vertices->x;
}

bool find_floors(rcContext &context, const rcConfig &config, trp_triangles level, const Batch &batch,
                 rcCompactHeightfield &floors) {
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin, config.bmax, config.cs,
                             config.ch) ||
        !rcRasterizeTriangles(&context, coordinates(level), static_cast<int>(level.vertex_count), batch.indices.data(),
                              batch.areas.data(), static_cast<int>(batch.areas.size()), *solid, config.walkableClimb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
    return rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid, floors) &&
           rcErodeWalkableArea(&context, config.walkableRadius, floors);
}

bool partition(rcContext &context, const rcConfig &config, bool monotone, rcCompactHeightfield &floors) {
    if (monotone) {
        return rcBuildRegionsMonotone(&context, floors, config.borderSize, config.minRegionArea,
                                      config.mergeRegionArea);
    }
    return rcBuildDistanceField(&context, floors) &&
           rcBuildRegions(&context, floors, config.borderSize, config.minRegionArea, config.mergeRegionArea);
}

dtNavMeshCreateParams describe_tile(const recast_settings &settings, const rcPolyMesh &mesh,
                                    const rcPolyMeshDetail &detail) {
    dtNavMeshCreateParams tile{};
    tile.verts = mesh.verts;
    tile.vertCount = mesh.nverts;
    tile.polys = mesh.polys;
    tile.polyAreas = mesh.areas;
    tile.polyFlags = mesh.flags;
    tile.polyCount = mesh.npolys;
    tile.nvp = mesh.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts;
    tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris;
    tile.detailTriCount = detail.ntris;
    tile.walkableHeight = settings.height;
    tile.walkableRadius = settings.radius;
    tile.walkableClimb = settings.step;
    rcVcopy(tile.bmin, mesh.bmin);
    rcVcopy(tile.bmax, mesh.bmax);
    tile.cs = mesh.cs;
    tile.ch = mesh.ch;
    tile.buildBvTree = true;
    return tile;
}

bool add_tile(dtNavMesh &navmesh, const recast_settings &settings, const rcConfig &config, trp_triangles level,
              const Batch &batch, int x, int z) {
    rcContext context(false);
    const Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!find_floors(context, config, level, batch, *floors) ||
        !partition(context, config, settings.monotone, *floors) ||
        !rcBuildContours(&context, *floors, config.maxSimplificationError, config.maxEdgeLen, *contours) ||
        !rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *mesh) ||
        !rcBuildPolyMeshDetail(&context, *mesh, *floors, config.detailSampleDist, config.detailSampleMaxError,
                               *detail)) {
        return false;
    }
    if (mesh->npolys == 0) {
        return true;
    }
    std::fill_n(mesh->flags, mesh->npolys, 1);
    dtNavMeshCreateParams tile = describe_tile(settings, *mesh, *detail);
    tile.tileX = x;
    tile.tileY = z;
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &data, &size)) {
        return false;
    }
    if (dtStatusFailed(navmesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
        dtFree(data);
        return false;
    }
    return true;
}

// How a level is cut up. A bake in one piece has one tile, with no border.
struct Tiling {
    rcConfig whole{};
    int tile_cells[2]{};
    int tiles[2]{};

    Tiling(trp_triangles level, const recast_settings &settings) {
        recast_configure(&settings, &whole);
        rcCalcBounds(coordinates(level), static_cast<int>(level.vertex_count), whole.bmin, whole.bmax);
        rcCalcGridSize(whole.bmin, whole.bmax, whole.cs, &whole.width, &whole.height);
        const int cells[2] = {whole.width, whole.height};
        for (int axis = 0; axis < 2; axis++) {
            tile_cells[axis] = whole.tileSize > 0 ? whole.tileSize : cells[axis];
            tiles[axis] = (cells[axis] + tile_cells[axis] - 1) / tile_cells[axis];
        }
    }

    int tile_at(float coordinate, int axis, int cells_on) const {
        const int cell = static_cast<int>((coordinate - whole.bmin[2 * axis]) / whole.cs) + cells_on;
        return std::clamp(cell / tile_cells[axis], 0, tiles[axis] - 1);
    }

    rcConfig tile(int x, int z) const {
        rcConfig config = whole;
        config.width = tile_cells[0] + 2 * whole.borderSize;
        config.height = tile_cells[1] + 2 * whole.borderSize;
        config.bmin[0] += static_cast<float>(x * tile_cells[0] - whole.borderSize) * whole.cs;
        config.bmin[2] += static_cast<float>(z * tile_cells[1] - whole.borderSize) * whole.cs;
        config.bmax[0] = config.bmin[0] + static_cast<float>(config.width) * whole.cs;
        config.bmax[2] = config.bmin[2] + static_cast<float>(config.height) * whole.cs;
        return config;
    }
};

std::vector<Batch> sort_into_tiles(trp_triangles level, const Tiling &tiling) {
    const int *indices = reinterpret_cast<const int *>(level.indices);
    std::vector<unsigned char> areas(level.triangle_count);
    rcContext context(false);
    rcMarkWalkableTriangles(&context, tiling.whole.walkableSlopeAngle, coordinates(level),
                            static_cast<int>(level.vertex_count), indices, static_cast<int>(areas.size()),
                            areas.data());
    std::vector<Batch> batches(static_cast<size_t>(tiling.tiles[0]) * tiling.tiles[1]);
    const int border = tiling.whole.borderSize;
    for (size_t i = 0; i < areas.size(); i++) {
        const int *corners = indices + 3 * i;
        const trp_vec3 *at = level.vertices;
        const trp_vec3 low = trp_vec3_min(trp_vec3_min(at[corners[0]], at[corners[1]]), at[corners[2]]);
        const trp_vec3 high = trp_vec3_max(trp_vec3_max(at[corners[0]], at[corners[1]]), at[corners[2]]);
        for (int z = tiling.tile_at(low.z, 1, -border); z <= tiling.tile_at(high.z, 1, border); z++) {
            for (int x = tiling.tile_at(low.x, 0, -border); x <= tiling.tile_at(high.x, 0, border); x++) {
                Batch &batch = batches[z * tiling.tiles[0] + x];
                batch.indices.insert(batch.indices.end(), corners, corners + 3);
                batch.areas.push_back(areas[i]);
            }
        }
    }
    return batches;
}

} // namespace

recast_settings recast_defaults(void) {
    return {0.6f, 2, 0.9f, 45, 0.3f, 0.2f, 0, false};
}

void recast_configure(const recast_settings *settings, rcConfig *config) {
    *config = rcConfig{};
    config->cs = settings->cell;
    config->ch = settings->cell_height;
    config->walkableSlopeAngle = settings->slope_degrees;
    config->walkableHeight = static_cast<int>(std::ceil(settings->height / config->ch));
    config->walkableClimb = static_cast<int>(std::floor(settings->step / config->ch));
    config->walkableRadius = static_cast<int>(std::ceil(settings->radius / config->cs));
    config->maxEdgeLen = static_cast<int>(12 / config->cs);
    config->maxSimplificationError = 1.3f;
    config->minRegionArea = 8 * 8;
    config->mergeRegionArea = 20 * 20;
    config->maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config->detailSampleDist = 6 * config->cs;
    config->detailSampleMaxError = config->ch;
    config->tileSize = settings->tile_cells;
    config->borderSize = settings->tile_cells > 0 ? config->walkableRadius + 3 : 0;
}

dtNavMesh *recast_bake(trp_triangles level, const recast_settings *settings) {
    const Tiling tiling(level, *settings);
    const std::vector<Batch> batches = sort_into_tiles(level, tiling);

    dtNavMeshParams layout{};
    rcVcopy(layout.orig, tiling.whole.bmin);
    layout.tileWidth = static_cast<float>(tiling.tile_cells[0]) * settings->cell;
    layout.tileHeight = static_cast<float>(tiling.tile_cells[1]) * settings->cell;
    layout.maxTiles = static_cast<int>(dtNextPow2(batches.size()));
    layout.maxPolys = std::min((1 << REFERENCE_BITS) / layout.maxTiles, 1 << 16);
    Owned<dtNavMesh> navmesh(dtAllocNavMesh(), dtFreeNavMesh);
    if (dtStatusFailed(navmesh->init(&layout))) {
        return nullptr;
    }
    for (int z = 0; z < tiling.tiles[1]; z++) {
        for (int x = 0; x < tiling.tiles[0]; x++) {
            const Batch &batch = batches[z * tiling.tiles[0] + x];
            if (!batch.areas.empty() && !add_tile(*navmesh, *settings, tiling.tile(x, z), level, batch, x, z)) {
                return nullptr;
            }
        }
    }
    return navmesh.release();
}

bool recast_each_tile(trp_triangles level, const recast_settings *settings, recast_tile_visitor *visit, void *user) {
    const Tiling tiling(level, *settings);
    const std::vector<Batch> batches = sort_into_tiles(level, tiling);
    rcContext context(false);
    for (int i = 0; i < tiling.tiles[0] * tiling.tiles[1]; i++) {
        const int x = i % tiling.tiles[0];
        const int z = i / tiling.tiles[0];
        const rcConfig config = tiling.tile(x, z);
        const Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        if (!find_floors(context, config, level, batches[i], *floors) || !visit(user, &config, floors.get(), x, z)) {
            return false;
        }
    }
    return true;
}

void recast_free(dtNavMesh *navmesh) {
    dtFreeNavMesh(navmesh);
}

uint32_t recast_polygon_count(const dtNavMesh *navmesh) {
    uint32_t count = 0;
    for (int i = 0; i < navmesh->getMaxTiles(); i++) {
        const dtMeshHeader *header = navmesh->getTile(i)->header;
        count += header ? header->polyCount : 0;
    }
    return count;
}
