// Apart from the rest of the document, so that a program that reads YAML with no world links none.
#include "files/yaml/document.h"
#include "troupe/system.h"

bool trpi_yaml_load(const trp_asset_file *file, bool (*read)(trpi_yaml *yaml), trp_error *error) {
    trpi_yaml yaml;
    if (!trpi_yaml_read(&yaml, file->path, trp_world_allocator(file->world), error)) {
        return false;
    }
    yaml.file = file;
    bool loaded = read(&yaml);
    trpi_yaml_free(&yaml);
    return loaded;
}
