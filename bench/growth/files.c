// How the work around files grows: the troupe command, schemas, recordings and the watcher.
#include "growth/folder.h"

#include <stdlib.h>
#include <time.h>

enum { RECORDED_TICKS = 300, WATCHED_FRAMES = 6, FRAME_NANOSECONDS = 17000000, MOST_FRAMES = 600 };

static const char CRATES[] = "- {name: Crate@, position: [@.25, 0, 7], components: {Visual, Collider, Health}}\n";

// Commands

static void write_prefabs(uint32_t count) {
    folder_begin();
    write_text("game.layers.yaml", "layers: [Enemy]");
    write_files("orc@.prefab.yaml", count, "{layer: Enemy, components: {Health: {max: +}, Agent, Visual}}");
}

static double check_folder(bench *run, uint32_t count) {
    write_prefabs(count);
    return time_command(run, "troupe check %s", folder_path(""));
}

static double check_each(bench *run, uint32_t count) {
    write_prefabs(count);
    return time_command(run, "cd %s && troupe check *.prefab.yaml", folder_path(""));
}

// As after a rename: every file names one that is gone, and is told the nearest.
static double check_errors(bench *run, uint32_t count) {
    folder_begin();
    write_files("orc@.prefab.yaml", count, "extends: ork@.prefab.yaml");
    return time_command(run, "troupe check %s 2>&1 | grep 'did you mean'", folder_path(""));
}

// Every file names a large prefab, and then turns out to have a mistake of its own.
static double check_errors_after_loads(bench *run, uint32_t count) {
    folder_begin();
    write_lines("town.prefab.yaml", "children:\n", count, CRATES);
    write_files("door@.prefab.yaml", count,
                "components: {Spawner: {prefab: town.prefab.yaml}, Visual: {model: no.obj}}");
    return time_command(run, "troupe check %s 2>&1 | grep no.obj", folder_path(""));
}

static double show_save(bench *run, uint32_t count) {
    folder_begin();
    trp_world *world = folder_scene(run, "objects:\n", count, CRATES);
    bench_check(run, trp_save_write(world, &(trp_save_options){.game = "crates"}, folder_path("a.save"), NULL),
                "no save");
    trp_world_destroy(world);
    return time_command(run, "troupe save show %s", folder_path("a.save"));
}

typedef struct Stats {
    float speed;
    trp_vec3 home;
    trp_color color;
} Stats;

static double print_schema(bench *run, uint32_t count) {
    static const trp_field FIELDS[] = {TRP_FIELD(Stats, speed), TRP_FIELD(Stats, home), TRP_FIELD(Stats, color), {0}};
    struct {
        trp_type type;
        char name[NAME_BYTES];
    } *types = calloc(count, sizeof *types);
    folder_begin();
    trp_world *world = folder_world();
    for (uint32_t i = 0; i < count; i++) {
        snprintf(types[i].name, NAME_BYTES, "Stats%u", i);
        types[i].type.layout = (trp_layout)TRP_LAYOUT_OF(Stats, .fields = FIELDS);
        types[i].type.name = types[i].name;
        bench_check(run, trp_register(world, (const trp_type *[]){&types[i].type, NULL}, NULL), "no type");
    }
    FILE *out = fopen(folder_path("schema.json"), "w");
    double start = trp_wall_seconds();
    bench_check(run, trp_schema_print(world, "prefab", out, NULL), "no schema");
    double seconds = trp_wall_seconds() - start;
    fclose(out);
    trp_world_destroy(world);
    free(types);
    return seconds;
}

// Recordings. The ticks themselves are left out of the time.

static double record(bench *run, uint32_t objects, uint32_t ticks) {
    folder_begin();
    trp_world *world = folder_scene(run, "objects:\n", objects, CRATES);
    trp_recorder *recorder = trp_recorder_create(world, folder_path("a.replay"), &(trp_recording_head){"crates"}, NULL);
    double seconds = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        trp_input input = {.axes = {trp_sin((float)tick)}};
        double start = trp_wall_seconds();
        trp_recorder_add_tick(recorder, &input, 1, NULL);
        seconds += trp_wall_seconds() - start;
        trp_world_tick(world, &input, 1);
    }
    bench_check(run, trp_recorder_close(recorder, NULL), "the recording was not written");
    trp_world_destroy(world);
    return seconds;
}

static double record_long(bench *run, uint32_t ticks) {
    return record(run, 1, ticks);
}

static double record_large(bench *run, uint32_t objects) {
    return record(run, objects, RECORDED_TICKS) / RECORDED_TICKS;
}

static double replay_long(bench *run, uint32_t ticks) {
    record_long(run, ticks);
    trp_world *world = folder_scene(run, "objects:\n", 1, CRATES);
    double start = trp_wall_seconds();
    trp_replay *replay = trp_replay_open(folder_path("a.replay"), NULL, NULL);
    trp_input inputs[TRP_MAX_PLAYERS];
    trp_replay_step step;
    for (uint32_t players; (step = trp_replay_next(replay, world, inputs, &players, NULL)) == TRP_REPLAY_TICK;) {
        double paused = trp_wall_seconds();
        trp_world_tick(world, inputs, players);
        start += trp_wall_seconds() - paused;
    }
    double seconds = trp_wall_seconds() - start;
    bench_check(run, step == TRP_REPLAY_END, "the replay is not true");
    trp_replay_close(replay);
    trp_world_destroy(world);
    return seconds;
}

// The watcher

static trp_world *watched_world(bench *run, uint32_t count) {
    folder_begin();
    write_files("orc@.prefab.yaml", count, "components: {Health: {max: 1}}");
    return folder_scene(run, "objects:\n", count, "- {prefab: orc@.prefab.yaml, name: Orc@}\n");
}

// Waits for a frame, and returns the seconds that the watcher then takes.
static double poll_frame(trp_watcher *watcher) {
    nanosleep(&(struct timespec){.tv_nsec = FRAME_NANOSECONDS}, NULL);
    double start = trp_wall_seconds();
    trp_watcher_poll(watcher);
    return trp_wall_seconds() - start;
}

// The slowest frame, while nothing changes.
static double watch_idle(bench *run, uint32_t count) {
    trp_world *world = watched_world(run, count);
    trp_watcher *watcher = trp_watcher_create(world, NULL);
    double slowest = 0;
    for (int frame = 0; frame < WATCHED_FRAMES; frame++) {
        double seconds = poll_frame(watcher);
        slowest = seconds > slowest ? seconds : slowest;
    }
    trp_watcher_destroy(watcher);
    trp_world_destroy(world);
    return slowest;
}

// As after a change of branch: every file is new, and the first may be broken.
static double watch_changes(bench *run, uint32_t count, bool broken) {
    trp_world *world = watched_world(run, count);
    trp_watcher *watcher = trp_watcher_create(world, NULL);
    write_files("orc@.prefab.yaml", count, "components: {Health: {max: 22}}");
    write_files("orc@.prefab.yaml", broken, "components: {Helth}");
    char last[NAME_BYTES];
    snprintf(last, sizeof last, "Orc%u", count - 1);
    const trp_object orc = trp_find(world, last);
    double seconds = 0;
    for (int frame = 0; frame < MOST_FRAMES && trp_get(world, orc, trp_health)->max == 1; frame++) {
        seconds += poll_frame(watcher);
    }
    bench_check(run, trp_get(world, orc, trp_health)->max == 22, "the last file was not reloaded");
    trp_watcher_destroy(watcher);
    trp_world_destroy(world);
    return seconds;
}

static double watch_all_sound(bench *run, uint32_t count) {
    return watch_changes(run, count, false);
}

static double watch_one_broken(bench *run, uint32_t count) {
    return watch_changes(run, count, true);
}

void files_growth(bench *run) {
    static const feature FEATURES[] = {
        {"check/folder", "file", 200, check_folder},
        {"check/each", "file", 200, check_each},
        {"check/errors", "file", 200, check_errors},
        {"check/errors-after-loads", "file", 200, check_errors_after_loads},
        {"save/show", "object", 1000, show_save},
        {"schema/print", "type", 100, print_schema},
        {"record/long", "tick", 3600, record_long},
        {"record/large", "object", 1000, record_large},
        {"replay/long", "tick", 3600, replay_long},
        {"watcher/idle", "file", 300, watch_idle},
        {"watcher/reload", "file", 50, watch_all_sound},
        {"watcher/one-broken", "file", 50, watch_one_broken},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
