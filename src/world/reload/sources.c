// Remembers which files each asset was made from.
#include "troupe/reload.h"
#include "troupe/system.h"
#include "world/loading.h"

static bool is_known(const trpi_loading *loading, uint64_t key) {
    return trpi_map_get(&loading->known_sources, key) != TRPI_ABSENT;
}

bool trpi_source_note(trpi_loading *loading, const char *asset, const char *file, trp_error *error) {
    const trp_allocator *allocator = trp_world_allocator(loading->world);
    trpi_source source = {trp_intern(loading->world, asset), trp_intern(loading->world, file)};
    uint64_t pair = source.asset.id * 3 + source.file.id;
    bool noted = source.asset.id && source.file.id &&
                 trpi_map_reserve(&loading->known_sources, allocator, loading->known_sources.count + 2) &&
                 TRPI_RESERVE(allocator, &loading->files, loading->files.count + 1) &&
                 (is_known(loading, pair) || TRPI_PUSH(allocator, &loading->sources, source));
    if (!noted) {
        return trp_fail(error, TRP_ERROR_MEMORY, "out of memory for the name '%s'", file);
    }
    if (!is_known(loading, source.file.id)) {
        loading->files.items[loading->files.count++] = source.file;
    }
    trpi_map_put(&loading->known_sources, allocator, pair, 0);
    trpi_map_put(&loading->known_sources, allocator, source.file.id, 0);
    return true;
}

bool trp_load_note_source(trp_world *world, const char *path, trp_error *error) {
    trpi_loading *loading = trpi_loading_of(world);
    trpi_path name;
    return !loading || loading->depth == 0 ||
           (trpi_path_to_name(name, loading->folder, "", path, error) &&
            trpi_source_note(loading, loading->open_files[loading->depth - 1]->name, name, error));
}

const char *trp_source_file_at(const trp_world *world, uint32_t index) {
    const trpi_loading *loading = trpi_loading_of(world);
    return loading && index < loading->files.count ? trp_name_text(world, loading->files.items[index]) : NULL;
}
