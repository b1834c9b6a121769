// How loading grows, for each kind of YAML file but the chart, and for each way in which one can be large.
#include "growth/folder.h"

enum { CHAIN_OBJECTS = 100 };

static double load(bench *run, const char *name) {
    trp_world *world = folder_world();
    trp_error error;
    double start = trp_wall_seconds();
    bool loaded = trp_load(world, name, &error).id != 0;
    double seconds = trp_wall_seconds() - start;
    bench_check(run, loaded, "%s", loaded ? "" : error.message);
    trp_world_destroy(world);
    return seconds;
}

static double wide_scene(bench *run, uint32_t count) {
    folder_begin();
    write_text("crate.prefab.yaml", "components: {Visual: {color: brown}, Collider: , Health: {max: 5}}");
    write_lines(
        "a.scene.yaml", "objects:\n", count,
        "- {prefab: crate.prefab.yaml, name: Crate@, position: [@.25, 0, 7], components: {Health: {max: 9}}}\n");
    return load(run, "a.scene.yaml");
}

// Each names the next, so no search ends early.
static double references(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.scene.yaml", "objects:\n", count, "- {name: Scout@, components: {Agent: {target: Scout+}}}\n");
    append_lines("a.scene.yaml", count, 1, "- name: Scout@\n");
    return load(run, "a.scene.yaml");
}

static double overrides(bench *run, uint32_t count) {
    folder_begin();
    write_lines("base.prefab.yaml", "children:\n", count, "- {name: Brick@, components: {Visual}}\n");
    write_lines("a.prefab.yaml", "extends: base.prefab.yaml\noverrides:\n", count,
                "  Brick@: {components: {Visual: {color: red}}}\n");
    return load(run, "a.prefab.yaml");
}

// libyaml looks at every open bracket for each word, so at 1,000 levels each costs several times as much as at 100.
static double deep_prefab(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.prefab.yaml", "", count, "{name: Link@, position: [0, 1, 0], components: {Visual}, children: [\n");
    append_lines("a.prefab.yaml", 0, count, "]}\n");
    return load(run, "a.prefab.yaml");
}

static double variants(bench *run, uint32_t count) {
    folder_begin();
    write_files("@.prefab.yaml", count, "extends: +.prefab.yaml\noverrides: {Brick0: {tag: Layer@}}");
    char last[NAME_BYTES];
    snprintf(last, sizeof last, "%u.prefab.yaml", count);
    write_lines(last, "children:\n", CHAIN_OBJECTS, "- {name: Brick@, components: {Visual}}\n");
    return load(run, "0.prefab.yaml");
}

static double many_files(bench *run, uint32_t count) {
    folder_begin();
    write_files("@.model.yaml", count, "parts: [{shape: cone, size: [1, @.5, 1]}]");
    write_files("@.prefab.yaml", count, "components: {Visual: {model: @.model.yaml}, Collider}");
    write_lines("a.scene.yaml", "objects:\n", count, "- prefab: @.prefab.yaml\n");
    return load(run, "a.scene.yaml");
}

static double anchors(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.scene.yaml", "objects:\n- &lamp0 {tag: Lamp, components: {Visual: {glow: 1}}}\n", count,
                "- &lamp+ {<<: *lamp0, name: Lamp+}\n- *lamp@\n");
    return load(run, "a.scene.yaml");
}

static double long_list(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.prefab.yaml", "components:\n  Patrol:\n    stops:\n", count, "    - {at: [@, 0, 1], seconds: 2}\n");
    return load(run, "a.prefab.yaml");
}

static double factory(bench *run, uint32_t count) {
    folder_begin();
    write_text("orc.prefab.yaml", "components: {Health, Agent, Visual}");
    write_lines("a.factory.yaml", "prefab: orc.prefab.yaml\nfields: {hp: Health.max, pace: Agent.speed}\nproducts:\n",
                count, "  orc@: {hp: +, pace: 2.5, weight: +}\n");
    return load(run, "a.factory.yaml");
}

static double input_map(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.input.yaml", "actions:\n", count, "  skill@: [space, f1, mouse_left, pad_a, left_trigger]\n");
    return load(run, "a.input.yaml");
}

static double layers(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.layers.yaml", "layers:\n", count, "- Team@\n");
    append_lines("a.layers.yaml", 0, 1, "ignores:\n");
    append_lines("a.layers.yaml", 0, count, "  Team@: [Default, Team@]\n");
    return load(run, "a.layers.yaml");
}

static double clips(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.animator.yaml", "clips:\n", count,
                "  Pose@: {seconds: 1, tracks: [{part: arm, rotation: {0: 0, 0.5: {x: 30}, 1: 0}}]}\n");
    append_lines("a.animator.yaml", 0, 1, "chart:\n  states:\n");
    append_lines("a.animator.yaml", 0, count, "    Pose@: {on: {finished: Pose0}}\n");
    return load(run, "a.animator.yaml");
}

static double keys(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.animator.yaml",
                "chart: {states: {Fly}}\nclips:\n  Fly:\n    seconds: 1\n    tracks:\n    - position:\n", count,
                "        @e-4: [@, 2, 0.5]\n");
    return load(run, "a.animator.yaml");
}

static double model(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.model.yaml", "parts:\n- name: bone0\n", count,
                "- {name: bone+, parent: bone@, center: [0, @, 0]}\n");
    return load(run, "a.model.yaml");
}

static double sprite(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.sprite.yaml", "palette: {o: orange, x: black}\npixels: |\n", count,
                "  .xooox..xooox.xx .xooox..xooox.xx .xooox..xooox.xx .xooox..xooox.xx\n");
    return load(run, "a.sprite.yaml");
}

static double sound(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.sound.yaml", "layers:\n", count, "- {wave: saw, pitch: +00, decay: 0.3}\n");
    return load(run, "a.sound.yaml");
}

static double particles(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.particles.yaml", "emitters:\n", count, "- {count: +, life: [1, 2], color: red}\n");
    return load(run, "a.particles.yaml");
}

void formats_growth(bench *run) {
    static const feature FEATURES[] = {
        {"scene/wide", "object", 2000, wide_scene},
        {"scene/references", "object", 2000, references},
        {"scene/anchors", "anchor", 1000, anchors},
        {"scene/files", "prefab", 200, many_files},
        {"prefab/overrides", "override", 1000, overrides},
        {"prefab/deep", "level", 20, deep_prefab},
        {"prefab/extends", "variant", 6, variants},
        {"prefab/list", "item", 1000, long_list},
        {"factory/load", "product", 300, factory},
        {"input-map/load", "action", 6, input_map},
        {"layers/load", "layer", 3, layers},
        {"animator/clips", "clip", 100, clips},
        {"animator/keys", "key", 1000, keys},
        {"model/load", "part", 25, model},
        {"sprite/load", "row", 200, sprite},
        {"sound/load", "layer", 6, sound},
        {"particles/load", "emitter", 10, particles},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
