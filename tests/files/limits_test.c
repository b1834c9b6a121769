// Goes past each limit of docs/limits.md that a file can reach. Memory is capped, so a refusal that came late would
// be for lack of memory, and would not name the limit.
#include "sandbox.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BYTES = 64 << 20 };

// A text of `start`, then `item` and `closing` so many times each with `middle` between, then `end`. An item may use
// its number, as %u.
typedef struct pattern {
    const char *start, *item;
    uint32_t count;
    const char *end, *middle, *closing;
} pattern;

static void write_pattern(const sandbox *box, const char *name, pattern text) {
    char *bytes;
    size_t size;
    FILE *out = open_memstream(&bytes, &size);
    fputs(text.start, out);
    for (uint32_t i = 0; i < text.count; i++) {
        fprintf(out, text.item, i);
    }
    fputs(text.middle ? text.middle : "", out);
    for (uint32_t i = 0; text.closing && i < text.count; i++) {
        fputs(text.closing, out);
    }
    fputs(text.end ? text.end : "", out);
    fclose(out);
    sandbox_write(box, name, bytes);
    free(bytes);
}

static void assert_file_refused(sandbox *box, const char *name, const char *limit) {
    box->heap.most_bytes = MOST_BYTES;
    assert_contains(sandbox_refusal(box, name, NULL), limit);
}

static void assert_refused(sandbox *box, const char *name, pattern text, const char *limit) {
    write_pattern(box, name, text);
    assert_file_refused(box, name, limit);
}

SANDBOX_TEST(the_size_of_a_file_and_of_its_path) {
    char path[2 * TRP_MAX_PATH_BYTES];
    snprintf(path, sizeof path, "%s/huge.scene.yaml", box->folder);
    int file = open(path, O_CREAT | O_WRONLY, S_IRUSR | S_IWUSR);
    assert_true(ftruncate(file, (1 << 30) + 1) == 0 && close(file) == 0);
    assert_file_refused(box, "huge.scene.yaml", "1 GiB");

    snprintf(path, sizeof path, "%0*d.scene.yaml", TRP_MAX_PATH_BYTES, 0);
    assert_int_equal(trp_load(box->world, path, &box->error).id, 0);
    assert_contains(box->error.message, "1023");
}

SANDBOX_TEST(nesting_and_aliases) {
    assert_refused(box, "a.scene.yaml", (pattern){"objects: ", "[", 100000, .closing = "]"}, "2112");
    assert_refused(box, "b.prefab.yaml", (pattern){"", "{children: [", TRP_MAX_DEPTH + 1, "", "{}", "]}"}, "1024");

    char bomb[1024] = "objects:\n- &a0 [x, x]\n";
    for (int i = 1; i < 40; i++) {
        size_t used = strlen(bomb);
        snprintf(bomb + used, sizeof bomb - used, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    }
    assert_refused(box, "c.scene.yaml", (pattern){bomb}, "aliases");
}

SANDBOX_TEST(prefabs_inside_prefabs) {
    char name[32];
    char item[64];
    sandbox_write(box, "chain0.prefab.yaml", "name: End");
    for (int i = 1; i <= TRP_MAX_LOAD_DEPTH + 1; i++) {
        snprintf(name, sizeof name, "chain%d.prefab.yaml", i);
        snprintf(item, sizeof item, "extends: chain%d.prefab.yaml", i - 1);
        sandbox_write(box, name, item);
    }
    assert_file_refused(box, name, "64 deep");

    write_pattern(box, "troop.prefab.yaml", (pattern){"children:\n", "- {}\n", 3000});
    assert_refused(box, "army.scene.yaml", (pattern){"objects:\n", "- prefab: troop.prefab.yaml\n", 3000}, "4194304");
}

SANDBOX_TEST(input_maps) {
    assert_refused(box, "a.input.yaml", (pattern){"actions:\n", "  a%u: space\n", TRP_MAX_ACTIONS + 1}, "64");
    assert_refused(box, "b.input.yaml", (pattern){"axes:\n", "  a%u: {positive: d}\n", TRP_MAX_AXES + 1}, "16");
    assert_refused(box, "c.input.yaml", (pattern){"actions: {a: [", "w, ", TRP_MAX_BINDINGS + 1, "]}"}, "4096");
    assert_refused(box, "d.input.yaml", (pattern){"players:\n", "- actions: {a: w}\n", TRP_MAX_PLAYERS + 1}, "16");
}

SANDBOX_TEST(charts) {
    assert_refused(box, "a.chart.yaml", (pattern){"states:\n", "  S%u:\n", TRP_MAX_CHART_STATES + 1}, "50000");
    assert_refused(box, "b.chart.yaml", (pattern){"", "{states: {S%u: ", TRP_MAX_CHART_DEPTH + 1, "", "{}", "}}"},
                   "1024");
    assert_refused(box, "c.scxml", (pattern){"<scxml>", "<state id='s%u'>", 100000, "</scxml>", "", "</state>"},
                   "deep");
    assert_refused(box, "d.chart.yaml", (pattern){"variables:\n", "  v%u: 0\n", 3000, "states: {A: }"}, "16384");
    assert_refused(box, "e.chart.yaml", (pattern){"states: {A: {after: {101h: A}}}"}, "100 hours");
    assert_refused(box, "f.chart.yaml",
                   (pattern){"variables: {n: 0}\nstates: {A: {enter: n = ", "(", 100000, "}}", "1", ")"}, "200");

    sandbox_write(box, "part.chart.yaml", "states: {A: }");
    assert_refused(box, "g.chart.yaml", (pattern){"states:\n", "  S%u: {include: part.chart.yaml}\n", 4097}, "4096");
}

SANDBOX_TEST(art) {
    const char *chart = "chart: {states: {A: }}";
    assert_refused(box, "a.model.yaml", (pattern){"parts:\n", "- {}\n", TRP_MAX_PARTS + 1}, "256");
    assert_refused(box, "b.sound.yaml", (pattern){"layers:\n", "- {}\n", TRP_MAX_SOUND_LAYERS + 1}, "64");
    assert_refused(box, "c.animator.yaml", (pattern){"parameters:\n", "  p%u: bool\n", TRP_MAX_PARAMETERS + 1, chart},
                   "32");
    assert_refused(box, "d.animator.yaml", (pattern){"clips:\n", "  C%u: {seconds: 1}\n", TRP_MAX_CLIPS + 1, chart},
                   "1024");
    assert_refused(box, "e.animator.yaml",
                   (pattern){"clips:\n  A:\n    seconds: 1\n    tracks:\n", "    - {part: p%u, scale: {0: 1}}\n",
                             TRP_MAX_ANIMATED_PARTS + 1, chart},
                   "128");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(the_size_of_a_file_and_of_its_path),
        IN_SANDBOX(nesting_and_aliases),
        IN_SANDBOX(prefabs_inside_prefabs),
        IN_SANDBOX(input_maps),
        IN_SANDBOX(charts),
        IN_SANDBOX(art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
