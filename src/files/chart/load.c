// Reads chart files, into a world or without one.
#include "base/text.h"
#include "components/machine/charts.h"
#include "components/machine/world_host.h"
#include "files/chart/source.h"
#include "files/loaders.h"
#include "troupe/chart_file.h"

#include <string.h>

static trp_chart_definition *read_yaml(trpi_chart_source *source, const char *path) {
    trpi_yaml yaml;
    if (!trpi_yaml_read(&yaml, path, source->allocator, source->error)) {
        return NULL;
    }
    trp_chart_definition *definition = trpi_chart_read_node(source, &yaml, &yaml.root);
    trpi_yaml_free(&yaml);
    return definition;
}

trp_chart_definition *trpi_chart_read_file(trpi_chart_source *source, const char *path) {
    if (source->world && !trp_load_note_source(source->world, path, source->error)) {
        return NULL;
    }
    const char *extension = strrchr(path, '.');
    bool scxml = extension && (trpi_same_word(extension, ".scxml") || trpi_same_word(extension, ".xml"));
    return scxml ? trpi_chart_read_scxml(source, path) : read_yaml(source, path);
}

bool trpi_load_chart(const trp_asset_file *file, trp_error *error) {
    trpi_chart_source source = trpi_chart_source_begin(trp_world_allocator(file->world), error);
    source.world = file->world;
    trp_chart *chart = trpi_chart_source_compile(&source, trpi_chart_read_file(&source, file->path), file->name,
                                                 trpi_world_chart_host(file->world));
    trpi_chart_source_free(&source);
    return trpi_chart_adopt(file->world, chart, error).id != 0;
}

trp_chart *trp_chart_read(const char *path, const trp_chart_read_options *options, trp_error *error) {
    const trp_chart_read_options *chosen = options ? options : &(const trp_chart_read_options){0};
    trpi_chart_source source = trpi_chart_source_begin(&chosen->allocator, error);
    trp_chart_definition *definition = trpi_chart_read_file(&source, path);
    if (definition) {
        definition->functions = chosen->functions;
        definition->events = chosen->events;
        definition->owner = chosen->owner;
    }
    trp_chart *chart =
        trpi_chart_source_compile(&source, definition, path, (trpi_chart_host){.lenient = chosen->unknown});
    trpi_chart_source_free(&source);
    return chart;
}
