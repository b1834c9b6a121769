#include "growth/folder.h"

#include <stdlib.h>
#include <sys/stat.h>

static uint32_t folder_number;

const char *folder_path(const char *name) {
    char path[2 * NAME_BYTES];
    snprintf(path, sizeof path, "assets%u/%s", folder_number, name);
    return scratch_path(path);
}

void folder_begin(void) {
    folder_number++;
    mkdir(folder_path(""), S_IRWXU);
}

// Each job checks its own result, and some break a file on purpose.
static void ignore_report(void *user, const trp_error *error) {
    (void)user;
    (void)error;
}

trp_world *folder_world(void) {
    trp_error error;
    trp_world *world = trp_world_create(&(trp_world_options){.reporter = {ignore_report}}, &error);
    if (!world || !trp_files_attach(world, folder_path(""), &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    return world;
}

static void print_pattern(FILE *out, const char *pattern, uint32_t number) {
    for (; *pattern; pattern++) {
        if (*pattern == '@' || *pattern == '+') {
            fprintf(out, "%u", number + (*pattern == '+'));
        } else {
            fputc(*pattern, out);
        }
    }
}

static void print_lines(const char *name, const char *mode, uint32_t first, uint32_t count, const char *pattern) {
    FILE *out = fopen(folder_path(name), mode);
    if (!out) {
        perror(name);
        abort();
    }
    for (uint32_t number = first; number < first + count; number++) {
        print_pattern(out, pattern, number);
    }
    fclose(out);
}

void write_text(const char *name, const char *text) {
    print_lines(name, "w", 0, 1, text);
}

void append_lines(const char *name, uint32_t first, uint32_t count, const char *pattern) {
    print_lines(name, "a", first, count, pattern);
}

void write_lines(const char *name, const char *head, uint32_t count, const char *pattern) {
    write_text(name, head);
    append_lines(name, 0, count, pattern);
}

void write_files(const char *name_pattern, uint32_t count, const char *pattern) {
    for (uint32_t number = 0; number < count; number++) {
        char name[NAME_BYTES];
        FILE *text = fmemopen(name, sizeof name, "w");
        print_pattern(text, name_pattern, number);
        fclose(text);
        print_lines(name, "w", number, 1, pattern);
    }
}

trp_world *folder_scene(bench *run, const char *head, uint32_t count, const char *pattern) {
    write_lines("whole.scene.yaml", head, count, pattern);
    trp_world *world = folder_world();
    trp_error error = {TRP_OK};
    trp_asset scene = trp_load(world, "whole.scene.yaml", &error);
    bench_check(run, scene.id && trp_scene_load(world, scene), "the scene did not load: %s", error.message);
    trp_world_tick(world, NULL, 0);
    return world;
}
