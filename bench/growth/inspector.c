// How the inspector's answers grow. The time is what an answer takes from the game's thread, as the answer itself says.
#include "growth/folder.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { ANSWER_BYTES = 1 << 24, PLAYED_TICKS = 60 };

static const char BLINKER[] = "states: {On: {after: {0.1s: Off}}, Off: {after: {0.1s: On}}}";
static const char LAMPS[] = "- {name: Lamp@, position: [0.@e3, 0, 0.1@3e4], components: {Collider, Visual, "
                            "Machine: {chart: a.chart.yaml}}}\n";

static int send_question(const trp_inspector *inspector, const char *question) {
    unsigned port = 0;
    char path[NAME_BYTES] = "";
    sscanf(trp_inspector_address(inspector), "http://127.0.0.1:%u%63s", &port, path);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(client, (struct sockaddr *)&address, sizeof address) != 0) {
        perror("the inspector");
        abort();
    }
    dprintf(client, "POST %sask HTTP/1.0\r\nHost: 127.0.0.1:%u\r\nContent-Length: %zu\r\n\r\n%s", path, port,
            strlen(question), question);
    return client;
}

// Plays for a second, asks, and destroys the world. The answer must have `expected` in it.
static double answer(bench *run, trp_world *world, const char *question, const char *expected) {
    static char text[ANSWER_BYTES];
    trp_clock *clock = trp_clock_create(world, NULL);
    trp_inspector *inspector = trp_inspector_create(world, clock, &(trp_inspector_options){.headless = true}, NULL);
    for (int tick = 0; tick < PLAYED_TICKS; tick++) {
        trp_clock_step(clock);
        trp_inspector_frame(inspector, 0, NULL);
    }
    int client = send_question(inspector, question);
    size_t size = 0;
    for (ssize_t received = -1; received != 0; size += received > 0 ? (size_t)received : 0) {
        trp_inspector_frame(inspector, 0, NULL);
        received = recv(client, text + size, sizeof text - 1 - size, MSG_DONTWAIT);
    }
    text[size] = '\0';
    close(client);
    trp_inspector_destroy(inspector);
    trp_clock_destroy(clock);
    trp_world_destroy(world);
    const char *last_value = strrchr(text, ':'); // That of "seconds".
    bool sound = bench_check(run, last_value && strstr(text, expected), "%s was answered with %.300s", question, text);
    return sound ? strtod(last_value + 1, NULL) : 0;
}

static trp_world *lamps(bench *run, uint32_t count) {
    folder_begin();
    write_text("a.chart.yaml", BLINKER);
    return folder_scene(run, "objects:\n", count, LAMPS);
}

static double hierarchy(bench *run, uint32_t count) {
    return answer(run, lamps(run, count), "{\"hierarchy\": {\"first\": 500, \"count\": 50}}", "Lamp549");
}

static double search(bench *run, uint32_t count) {
    return answer(run, lamps(run, count), "{\"hierarchy\": {\"search\": \"t:coll s:o lamp99\", \"count\": 50}}",
                  "Lamp999");
}

static double map(bench *run, uint32_t count) {
    return answer(run, lamps(run, count), "{\"map\": {\"width\": 900, \"height\": 600}}", "\"path\":\"M");
}

static double pick(bench *run, uint32_t count) {
    return answer(run, lamps(run, count), "{\"pick\": {\"x\": 500, \"z\": 1500, \"radius\": 50}}", "\"pick\":\"");
}

static double logs(bench *run, uint32_t count) {
    return answer(run, lamps(run, count), "{\"console\": 0, \"timings\": 0}", "late_update");
}

static double copy_as_prefab(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.prefab.yaml", "children:\n", count,
                "- {name: Scout@, components: {Visual, Camera: {follow: Scout0}}}\n");
    return answer(run, folder_scene(run, "objects:\n", 1, "- prefab: a.prefab.yaml\n"), "{\"prefab\": \"1.1\"}",
                  "../Scout0");
}

// An asset's field offers every asset that would fit it.
static double object_among_assets(bench *run, uint32_t count) {
    folder_begin();
    write_files("@.model.yaml", count, "parts: [{shape: cone}]");
    return answer(run, folder_scene(run, "objects:\n", count, "- components: {Visual: {model: @.model.yaml}}\n"),
                  "{\"object\": \"1.1\"}", "9.model.yaml");
}

static double chart(bench *run, uint32_t count) {
    folder_begin();
    write_lines("a.chart.yaml", "states:\n", count, "  Step@: {on: {reset: Step0}}\n");
    return answer(run, folder_scene(run, "objects:\n", 1, LAMPS), "{\"chart\": \"a.chart.yaml\"}", "Step9");
}

void inspector_growth(bench *run) {
    static const feature FEATURES[] = {
        {"inspector/hierarchy", "object", 2000, hierarchy},
        {"inspector/search", "object", 2000, search},
        {"inspector/map", "object", 2000, map},
        {"inspector/pick", "object", 2000, pick},
        {"inspector/logs", "object", 2000, logs},
        {"inspector/prefab", "object", 300, copy_as_prefab},
        {"inspector/object", "asset", 200, object_among_assets},
        {"inspector/chart", "state", 300, chart},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
