#include "sandbox.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static TRP_STRUCT(Item,
    .defaults = &(const Item){.count = 1},
    .fields = TRP_FIELDS(TRP_FIELD(Item, name), TRP_FIELD(Item, count, .min = TRP_SOME(0)), TRP_FIELD(Item, owner)));

static TRP_STRUCT(Weapon,
    .defaults = &(const Weapon){.damage = 5},
    .fields = TRP_FIELDS(TRP_FIELD(Weapon, damage), TRP_FIELD(Weapon, upgrade, .holds = &weapon_kind)));

const trp_asset_kind weapon_kind = {"weapon", .layout = TRP_LAYOUT(Weapon), .suffix = ".weapon.yaml"};

TRP_COMPONENT(Sample,
    .fields = TRP_FIELDS(
        TRP_FIELD(Sample, flag), TRP_FIELD(Sample, tiny), TRP_FIELD(Sample, whole), TRP_FIELD(Sample, huge),
        TRP_FIELD(Sample, real), TRP_FIELD(Sample, share, .min = TRP_SOME(0.1f), .max = TRP_SOME(0.7)),
        TRP_FIELD(Sample, turn, .angle = true, .max = TRP_SOME(180)), TRP_FIELD(Sample, precise),
        TRP_FIELD(Sample, gait, .choices = TRP_CHOICES("walk", "run")), TRP_FIELD(Sample, flat, .min = TRP_SOME(0)),
        TRP_FIELD(Sample, solid), TRP_FIELD(Sample, facing), TRP_FIELD(Sample, color), TRP_FIELD(Sample, word),
        TRP_FIELD(Sample, text), TRP_FIELD(Sample, layer), TRP_FIELD(Sample, prey), TRP_FIELD(Sample, bite),
        TRP_ARRAY_FIELD(Sample, slots, .layout = TRP_LAYOUT(Item)),
        TRP_LIST_FIELD(Sample, items, Item, .layout = TRP_LAYOUT(Item)), TRP_LIST_FIELD(Sample, numbers, float),
        TRP_FIELD(Sample, secret, .read_only = true), TRP_FIELD(Sample, target),
        TRP_FIELD(Sample, victim, .with = TRP_TYPE(Monster)), TRP_FIELD(Sample, anything),
        TRP_FIELD(Sample, bullet, .holds = &trp_prefab_kind, .with = TRP_TYPE(Monster)),
        TRP_FIELD(Sample, weapon, .holds = &weapon_kind)));

TRP_COMPONENT(Monster,
    .defaults = &(const Monster){.damage = 100, .speed = 1},
    .fields = TRP_FIELDS(TRP_FIELD(Monster, damage, .min = TRP_SOME(0)), TRP_FIELD(Monster, speed)));

TRP_COMPONENT(Orc,
    .extends = TRP_TYPE(Monster),
    .fields = TRP_FIELDS(TRP_EXTENDS(Orc, monster, Monster), TRP_FIELD(Orc, rage)));

TRP_COMPONENT(Horn, .several = true, .fields = TRP_FIELDS(TRP_FIELD(Horn, length), TRP_FIELD(Horn, width)));

TRP_COMPONENT(Rider, .needs = TRP_TYPES(Monster), .fields = TRP_FIELDS(TRP_FIELD(Rider, skill)));

static void keep_report(void *user, const trp_error *error) {
    sandbox *box = user;
    size_t used = strlen(box->reports);
    snprintf(box->reports + used, sizeof box->reports - used, "%s\n", error->message);
}

trp_reporter sandbox_reporter(sandbox *box) {
    return (trp_reporter){keep_report, box};
}

static void close_world(sandbox *box) {
    box->heap.fail_at = 0;
    trp_world_destroy(box->world);
    assert_int_equal(box->heap.blocks, 0);
    assert_int_equal(box->heap.bytes, 0);
}

void sandbox_renew(sandbox *box) {
    close_world(box);
    box->reports[0] = '\0';
    trp_world_options options = {.allocator = test_heap_allocator(&box->heap), .reporter = sandbox_reporter(box)};
    box->world = trp_world_create(&options, &box->error);
    assert_ok(box->world && trp_register(box->world, TRP_TYPES(Sample, Orc, Horn, Rider), &box->error) &&
                  trp_files_attach(box->world, box->folder, &box->error),
              &box->error);
}

int sandbox_open(void **state) {
    sandbox *box = *state = calloc(1, sizeof *box);
    if (!box) {
        return -1;
    }
    snprintf(box->folder, sizeof box->folder, "/tmp/troupe files XXXXXX");
    assert_non_null(mkdtemp(box->folder));
    sandbox_renew(box);
    return 0;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts;
    (void)kind;
    (void)walk;
    return remove(path);
}

int sandbox_close(void **state) {
    enum { OPEN_FOLDERS = 8 };
    sandbox *box = *state;
    int status = nftw(box->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    close_world(box);
    free(box);
    return status;
}

void sandbox_write_bytes(const sandbox *box, const char *name, const void *bytes, size_t size) {
    char path[TRP_MAX_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", box->folder, name);
    for (char *slash = strchr(path + strlen(box->folder) + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

void sandbox_write(const sandbox *box, const char *name, const char *text) {
    if (text) {
        sandbox_write_bytes(box, name, text, strlen(text));
    }
}

trp_asset sandbox_load(sandbox *box, const char *name, const char *text) {
    sandbox_write(box, name, text);
    trp_asset asset = trp_load(box->world, name, &box->error);
    assert_ok(asset.id != 0, &box->error);
    return asset;
}

trp_object sandbox_spawn(sandbox *box, const char *name, const char *text) {
    trp_object object = trp_spawn(box->world, sandbox_load(box, name, text), NULL);
    assert_string_equal(box->reports, "");
    return object;
}

const char *sandbox_refusal(sandbox *box, const char *name, const char *text) {
    uint32_t assets = trp_asset_count(box->world);
    sandbox_write(box, name, text);
    if (trp_load(box->world, name, &box->error).id != 0) {
        fail_msg("this loaded: %.200s", text ? text : name);
    }
    assert_int_equal(trp_asset_count(box->world), assets);
    return box->error.message;
}

int sandbox_troupe(sandbox *box, const char *arguments) {
    char command[2048];
    snprintf(command, sizeof command, "cd '%s' && '" PROGRAM_FOLDER "/troupe' %s", box->folder, arguments);
    FILE *output = popen(command, "r");
    assert_non_null(output);
    box->reports[fread(box->reports, 1, sizeof box->reports - 1, output)] = '\0';
    int status = pclose(output);
    return WEXITSTATUS(status);
}
