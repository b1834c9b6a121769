// troupe schema: prints the JSON Schema of a kind of file.
#include "options.h"
#include "troupe/files.h"

static int print_schema(const command *self, int count, char **arguments) {
    const char *kind = NULL;
    if (!read_options(self, count, arguments, (const option[]){{0}}, &kind)) {
        return STATUS_USAGE;
    }
    trp_error error;
    trp_world *world = trp_world_create(NULL, &error);
    bool printed = world && trp_files_attach(world, ".", &error) && trp_schema_print(world, kind, stdout, &error);
    trp_world_destroy(world);
    return printed ? STATUS_OK : fail_with(&error);
}

const command schema_command = {
    .name = "schema",
    .arguments = "KIND",
    .summary = "Prints the JSON Schema of a kind of file, for an editor's completion.",
    .help = "KIND is prefab, scene, chart, animator, input, layers, factory, model, sprite, particles or sound.\n"
            "It knows the built-in components alone: a game's --schema knows the game's own, and its data records.\n",
    .run = print_schema,
};
