// DetourTileCache at its quickest: its layers are not compressed, and its scratch memory is one block.
#include "detour.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

namespace {

constexpr int TILE_BITS = 13; // Of the 22 that a reference has for the tile and the polygon.
constexpr int POLYGON_BITS = 9;
constexpr size_t SCRATCH_BYTES = 1 << 22;

struct Scratch : dtTileCacheAlloc {
    std::vector<uint64_t> words = std::vector<uint64_t>(SCRATCH_BYTES / sizeof(uint64_t));
    size_t used = 0;

    void reset() override {
        used = 0;
    }

    void *alloc(size_t size) override {
        const size_t first = used;
        used += size / sizeof(uint64_t) + 1;
        return used <= words.size() ? &words[first] : nullptr;
    }

    void free(void * /*memory*/) override {
    }
};

struct Copier : dtTileCacheCompressor {
    int maxCompressedSize(int size) override {
        return size;
    }

    dtStatus compress(const unsigned char *from, int size, unsigned char *to, int /*room*/, int *written) override {
        std::memcpy(to, from, size);
        *written = size;
        return DT_SUCCESS;
    }

    dtStatus decompress(const unsigned char *from, int size, unsigned char *to, int room, int *written) override {
        return compress(from, size, to, room, written);
    }
};

struct Flagger : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams *tile, unsigned char * /*areas*/, unsigned short *flags) override {
        std::fill_n(flags, tile->polyCount, 1);
    }
};

} // namespace

struct tile_cache {
    Scratch scratch;
    Copier copier;
    Flagger flagger;
    dtTileCache tiles;
    dtNavMesh navmesh;
    recast_settings settings = recast_defaults();

    void update() {
        for (bool done = false; !done;) {
            tiles.update(0, &navmesh, &done);
        }
    }
};

namespace {

dtTileCacheLayerHeader describe(const rcHeightfieldLayer &layer, int x, int z, int index) {
    dtTileCacheLayerHeader header{};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = x;
    header.ty = z;
    header.tlayer = index;
    dtVcopy(header.bmin, layer.bmin);
    dtVcopy(header.bmax, layer.bmax);
    header.width = layer.width;
    header.height = layer.height;
    header.minx = layer.minx;
    header.maxx = layer.maxx;
    header.miny = layer.miny;
    header.maxy = layer.maxy;
    header.hmin = layer.hmin;
    header.hmax = layer.hmax;
    return header;
}

bool add_layers(void *user, const rcConfig *config, rcCompactHeightfield *floors, int x, int z) {
    auto *cache = static_cast<tile_cache *>(user);
    rcContext context(false);
    const std::unique_ptr<rcHeightfieldLayerSet, void (*)(rcHeightfieldLayerSet *)> layers(rcAllocHeightfieldLayerSet(),
                                                                                           rcFreeHeightfieldLayerSet);
    bool added = rcBuildHeightfieldLayers(&context, *floors, config->borderSize, config->walkableHeight, *layers);
    for (int i = 0; added && i < layers->nlayers; i++) {
        const rcHeightfieldLayer &layer = layers->layers[i];
        dtTileCacheLayerHeader header = describe(layer, x, z, i);
        unsigned char *data = nullptr;
        int size = 0;
        added = dtStatusSucceed(dtBuildTileCacheLayer(&cache->copier, &header, layer.heights, layer.areas, layer.cons,
                                                      &data, &size)) &&
                dtStatusSucceed(cache->tiles.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr));
    }
    return added && dtStatusSucceed(cache->tiles.buildNavMeshTilesAt(x, z, &cache->navmesh));
}

} // namespace

tile_cache *tile_cache_create(trp_triangles level, int tile_cells, int most_obstacles) {
    auto cache = std::make_unique<tile_cache>();
    recast_settings &settings = cache->settings;
    settings.tile_cells = tile_cells;
    rcConfig config;
    recast_configure(&settings, &config);
    rcCalcBounds(&level.vertices->x, static_cast<int>(level.vertex_count), config.bmin, config.bmax);
    const float *origin = config.bmin;
    const float side = static_cast<float>(tile_cells) * settings.cell;
    const dtNavMeshParams layout{{origin[0], origin[1], origin[2]}, side, side, 1 << TILE_BITS, 1 << POLYGON_BITS};
    const dtTileCacheParams tiling{{origin[0], origin[1], origin[2]},
                                   config.cs,
                                   config.ch,
                                   tile_cells,
                                   tile_cells,
                                   settings.height,
                                   settings.radius,
                                   settings.step,
                                   config.maxSimplificationError,
                                   1 << TILE_BITS,
                                   most_obstacles};
    const bool built = dtStatusSucceed(cache->navmesh.init(&layout)) &&
                       dtStatusSucceed(cache->tiles.init(&tiling, &cache->scratch, &cache->copier, &cache->flagger)) &&
                       recast_each_tile(level, &settings, add_layers, cache.get());
    return built ? cache.release() : nullptr;
}

void tile_cache_destroy(tile_cache *cache) {
    delete cache;
}

const dtNavMesh *tile_cache_navmesh(const tile_cache *cache) {
    return &cache->navmesh;
}

uint32_t tile_cache_add(tile_cache *cache, trp_navshape shape) {
    const float radius = cache->settings.radius;
    const float half[3] = {shape.size.x / 2 + radius, shape.size.y / 2, shape.size.z / 2 + radius};
    dtObstacleRef obstacle = 0;
    cache->tiles.addBoxObstacle(&shape.center.x, half, shape.yaw, &obstacle);
    cache->update();
    return obstacle;
}

void tile_cache_remove(tile_cache *cache, uint32_t obstacle) {
    cache->tiles.removeObstacle(obstacle);
    cache->update();
}

uint32_t tile_cache_move(tile_cache *cache, uint32_t obstacle, trp_navshape shape) {
    cache->tiles.removeObstacle(obstacle);
    return tile_cache_add(cache, shape);
}
