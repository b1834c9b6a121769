// Loading a large YAML scene, against libyaml's bare parse of it.
#include "harness/bench.h"
#include "troupe/files.h"
#include "troupe/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <yaml.h>

enum { OBJECTS = 100000, ROUNDS = 3, MOST_POINTS = 1000 };

typedef struct Motion {
    trp_vec3 velocity;
    float drag;
} Motion;

typedef struct Life {
    int32_t points;
    float armour;
} Life;

typedef struct Look {
    trp_color color;
    float size;
} Look;

typedef struct Brain {
    trp_object target;
    float sight, courage;
} Brain;

static TRP_COMPONENT(Motion, .fields = TRP_FIELDS(TRP_FIELD(Motion, velocity), TRP_FIELD(Motion, drag)));
static TRP_COMPONENT(Life, .fields = TRP_FIELDS(TRP_FIELD(Life, points), TRP_FIELD(Life, armour)));
static TRP_COMPONENT(Look, .fields = TRP_FIELDS(TRP_FIELD(Look, color), TRP_FIELD(Look, size)));
static TRP_COMPONENT(Brain,
    .fields = TRP_FIELDS(TRP_FIELD(Brain, target), TRP_FIELD(Brain, sight), TRP_FIELD(Brain, courage)));

typedef enum style { WRITTEN_OUT, PREFABS, REFERENCES } style;

typedef struct job {
    bench *run;
    char folder[32], scene[64], prefab[64];
    int64_t points;
} job;

static void write_object(FILE *file, style written, int number, int32_t points, trp_random *random) {
    trp_vec3 place = trp_vec3_scale(trp_random_in_ball(random), 500);
    fprintf(file, "  - name: Unit%d\n    position: [%.2f, %.2f, %.2f]\n", number, place.x, place.y, place.z);
    if (written != WRITTEN_OUT) {
        fprintf(file, "    prefab: unit.prefab.yaml\n    components:\n      Life: {points: %d}\n", points);
    } else {
        trp_vec3 velocity = trp_random_in_ball(random);
        fprintf(file,
                "    components:\n"
                "      Motion: {velocity: [%.3f, %.3f, %.3f], drag: 0.1}\n"
                "      Life: {points: %d, armour: 2.5}\n"
                "      Look: {color: \"#%06x\", size: 1.25}\n"
                "      Brain: {target: null, sight: 20, courage: 0.75}\n",
                velocity.x, velocity.y, velocity.z, points, trp_random_below(random, 1 << 24));
    }
    if (written == REFERENCES) {
        fprintf(file, "      Brain: {target: Unit%u}\n", trp_random_below(random, OBJECTS));
    }
}

static bool write_files(job *work, style written) {
    FILE *prefab = fopen(work->prefab, "w");
    if (!prefab || fputs("components: {Motion, Life, Look, Brain}\n", prefab) < 0 || fclose(prefab) != 0) {
        return false;
    }
    FILE *scene = fopen(work->scene, "w");
    if (!scene) {
        return false;
    }
    trp_random random = trp_random_seeded(1);
    work->points = 0;
    fputs("objects:\n", scene);
    for (int i = 0; i < OBJECTS; i++) {
        int32_t points = trp_random_int(&random, 1, MOST_POINTS);
        work->points += points;
        write_object(scene, written, i, points, &random);
    }
    return fclose(scene) == 0;
}

static double load_with_troupe(void *context) {
    job *work = context;
    trp_error error = {0};
    trp_world *world = trp_world_create(NULL, &error);
    bool ready = world && trp_register(world, TRP_TYPES(Motion, Life, Look, Brain), &error) &&
                 trp_files_attach(world, work->folder, &error);

    double start = trp_wall_seconds();
    trp_asset scene = ready ? trp_load(world, work->scene, &error) : TRP_NO_ASSET;
    bool loaded = scene.id && trp_scene_load(world, scene);
    double seconds = trp_wall_seconds() - start;

    if (bench_check(work->run, loaded, "the scene did not load: %s", error.message)) {
        int64_t points = 0;
        TRP_EACH (query, world, Life, Motion, Look, Brain) {
            points += ((const Life *)query.data[0])->points;
        }
        bench_check(work->run, trp_world_counters(world).objects == OBJECTS && points == work->points,
                    "the objects differ from the file");
    }
    trp_world_destroy(world);
    return seconds;
}

static double parse_with_libyaml(void *context) {
    job *work = context;
    double start = trp_wall_seconds();
    FILE *file = fopen(work->scene, "rb");
    yaml_parser_t parser;
    bool ended = false;
    if (file && yaml_parser_initialize(&parser)) {
        yaml_parser_set_input_file(&parser, file);
        for (yaml_event_t event; !ended && yaml_parser_parse(&parser, &event); yaml_event_delete(&event)) {
            ended = event.type == YAML_STREAM_END_EVENT;
        }
        yaml_parser_delete(&parser);
    }
    if (file) {
        fclose(file);
    }
    bench_check(work->run, ended, "libyaml did not reach the end");
    return trp_wall_seconds() - start;
}

static void run_load(bench *run) {
    static const char *const NAMES[] = {"load", "load/prefabs", "load/references"};
    job work = {.run = run, .folder = "/tmp/troupe-load-XXXXXX"};
    if (!bench_check(run, mkdtemp(work.folder) != NULL, "cannot make a temporary folder")) {
        return;
    }
    snprintf(work.scene, sizeof work.scene, "%s/big.scene.yaml", work.folder);
    snprintf(work.prefab, sizeof work.prefab, "%s/unit.prefab.yaml", work.folder);
    for (style written = WRITTEN_OUT; written <= REFERENCES; written++) {
        double ours, peer;
        if (bench_check(run, write_files(&work, written), "cannot write %s", work.scene)) {
            bench_compare(load_with_troupe, parse_with_libyaml, &work, ROUNDS, &ours, &peer);
            bench_report(run, (bench_figure){NAMES[written], "ms", ours * 1e3, peer * 1e3, 0.5});
        }
    }
    remove(work.scene);
    remove(work.prefab);
    rmdir(work.folder);
}

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {{"load", run_load}};
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
