// Holds each chart that a game's README draws to the command in the comment above it:
//
//     <!-- drawn by: troupe chart draw assets/charts/gun.chart.yaml --format mermaid -->
//
// The command runs in the README's folder. With TROUPE_REDRAW=1, drawings are rewritten instead.
#include "support/program.h"
#include "support/test.h"

#include <glob.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_README = 1 << 16, LONGEST_LINE = 512, MOST_WORDS = 16 };

static const char MARKER[] = "<!-- drawn by: ";
static const char OPENING[] = " -->\n```mermaid\n";
static const char CLOSING[] = "```\n";

// `command` is cut into its words.
static void write_drawing(FILE *out, char *command) {
    const char *words[MOST_WORDS + 1] = {0};
    char *rest;
    for (int i = 0; i < MOST_WORDS; i++) {
        words[i] = strtok_r(i == 0 ? command : NULL, " ", &rest);
    }
    program drawer;
    program_start_with(&drawer, words);
    program_wait(&drawer);
    assert_string_equal(drawer.errors, "");
    assert_in_range(strlen(drawer.output), 1, sizeof drawer.output - 2);
    fputs(drawer.output, out);
}

// The text with fresh drawings, for the caller to free.
static char *redraw(const char *text) {
    char *fresh;
    size_t size;
    FILE *out = open_memstream(&fresh, &size);
    for (const char *marker; (marker = strstr(text, MARKER));) {
        const char *start = marker + strlen(MARKER);
        const char *end = start + strcspn(start, ">") - strlen(" --");
        const char *closing =
            strncmp(end, OPENING, strlen(OPENING)) == 0 ? strstr(end + strlen(OPENING), CLOSING) : NULL;
        if (!closing) {
            fail_msg("a mermaid fence must follow: %.100s", marker);
            break;
        }
        char command[LONGEST_LINE];
        snprintf(command, sizeof command, "%.*s", (int)(end - start), start);
        fprintf(out, "%.*s%s", (int)(end - text), text, OPENING);
        write_drawing(out, command);
        text = closing;
    }
    fputs(text, out);
    fclose(out);
    return fresh;
}

static int count(const char *text, const char *part) {
    const char *found = strstr(text, part);
    return found ? 1 + count(found + 1, part) : 0;
}

static int count_undrawn_charts(const char *readme, const char *text) {
    glob_t charts = {0};
    glob("assets/charts/*", 0, NULL, &charts);
    int undrawn = 0;
    for (size_t i = 0; i < charts.gl_pathc; i++) {
        if (!strstr(text, basename(charts.gl_pathv[i]))) {
            print_error("%s does not draw %s\n", readme, charts.gl_pathv[i]);
            undrawn++;
        }
    }
    globfree(&charts);
    return undrawn;
}

static int count_faults(const char *readme) {
    static char text[LONGEST_README];
    char folder[LONGEST_LINE];
    snprintf(folder, sizeof folder, "%s", readme);
    FILE *file = fopen(readme, "r");
    assert_true(file && chdir(dirname(folder)) == 0);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_true(feof(file) && fclose(file) == 0);

    int faults = count_undrawn_charts(readme, text);
    if (count(text, "\nstateDiagram") > count(text, MARKER)) {
        print_error("%s has a chart with no '%s...' above it\n", readme, MARKER);
        faults++;
    }
    char *fresh = redraw(text);
    if (strcmp(fresh, text) != 0 && getenv("TROUPE_REDRAW")) {
        file = fopen(readme, "w");
        assert_true(file && fputs(fresh, file) >= 0 && fclose(file) == 0);
    } else if (strcmp(fresh, text) != 0) {
        print_error("%s has a drawing that is out of date; run this test with TROUPE_REDRAW=1\n", readme);
        faults++;
    }
    free(fresh);
    return faults;
}

TEST(every_chart_in_a_games_readme_is_drawn_as_it_is_now) {
    glob_t readmes;
    assert_int_equal(glob(SOURCE_FOLDER "/games/*/README.md", 0, NULL, &readmes), 0);
    int faults = 0;
    for (size_t i = 0; i < readmes.gl_pathc; i++) {
        faults += count_faults(readmes.gl_pathv[i]);
    }
    globfree(&readmes);
    assert_int_equal(faults, 0);
}

TEST(a_stale_drawing_is_replaced_and_the_rest_is_kept) {
    assert_int_equal(chdir(SOURCE_FOLDER "/games/zombies"), 0);
    char *fresh = redraw("Before\n<!-- drawn by: troupe chart draw assets/charts/gun.chart.yaml --format mermaid -->\n"
                         "```mermaid\nstale\n```\nAfter\n");
    assert_contains(fresh, "Before\n<!-- drawn by: troupe");
    assert_contains(fresh, "-->\n```mermaid\nstateDiagram");
    assert_contains(fresh, "\n```\nAfter\n");
    assert_null(strstr(fresh, "stale"));
    free(fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_chart_in_a_games_readme_is_drawn_as_it_is_now),
        cmocka_unit_test(a_stale_drawing_is_replaced_and_the_rest_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
