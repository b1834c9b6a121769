// Every relative link in the project's Markdown leads to a file, and to a heading if it names one. A link to a C file
// whose text is a name in backticks, such as a test's, leads to a file that has that name.
#include "support/program.h"
#include "support/test.h"

#include <ctype.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { OPEN_FOLDERS = 16, LONGEST_TEXT = 256 };

static const char NAME_LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

static int links_read;
static char faults[8192];

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

// The caller frees it.
static char *read_file(const char *path) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char *text = NULL;
    if (getdelim(&text, &(size_t){0}, '\0', file) < 0) {
        free(text);
        text = strdup("");
    }
    fclose(file);
    return text;
}

// Fenced code holds neither links nor headings, so it is blanked.
static char *read_markdown(const char *path) {
    char *text = read_file(path);
    bool fenced = false;
    for (char *line = text; *line;) {
        size_t length = strcspn(line, "\n");
        bool fence = strncmp(line + strspn(line, " "), "```", 3) == 0;
        if (fenced || fence) {
            memset(line, ' ', length);
        }
        fenced ^= fence;
        line += length + (line[length] != '\0');
    }
    return text;
}

// As GitHub makes them: in lower case, with hyphens for spaces and no other punctuation.
static bool has_anchor(const char *heading, const char *anchor) {
    for (const char *letter = heading + strspn(heading, "# "); *letter && *letter != '\n'; letter++) {
        int made = *letter == ' ' ? '-' : tolower((unsigned char)*letter);
        if ((!ispunct(made) || made == '-' || made == '_') && (unsigned char)*anchor++ != made) {
            return false;
        }
    }
    return *anchor == '\0';
}

static bool has_heading(const char *path, const char *anchor) {
    char *text = read_markdown(path);
    bool found = false;
    for (const char *sign = text; !found && (sign = strchr(sign, '#')); sign++) {
        found = (sign == text || sign[-1] == '\n') && has_anchor(sign, anchor);
    }
    free(text);
    return found;
}

static bool has_name(const char *path, const char *name) {
    char *text = read_file(path);
    bool found = false;
    for (const char *word = text; !found && *word; word += strcspn(word, NAME_LETTERS)) {
        size_t length = strspn(word, NAME_LETTERS);
        found = length == strlen(name) && strncmp(word, name, length) == 0;
        word += length;
    }
    free(text);
    return found;
}

// What is wrong with a link, or NULL. It may cut `target` short.
static const char *fault_of(const char *page, const char *text, char *target) {
    char *anchor = strchr(target, '#');
    if (anchor) {
        *anchor++ = '\0';
    }
    char path[PATH_MAX];
    int kept = (int)(*target ? (size_t)(strrchr(page, '/') + 1 - page) : strlen(page));
    snprintf(path, sizeof path, "%.*s%s", kept, page, target);
    if (stat(path, &(struct stat){0}) != 0) {
        return "no such file";
    }
    if (anchor && ends_with(path, ".md") && !has_heading(path, anchor)) {
        return "no such heading";
    }
    char name[LONGEST_TEXT];
    bool is_name = sscanf(text, "`%255[^`]", name) == 1 && strspn(name, NAME_LETTERS) == strlen(name);
    return is_name && ends_with(path, ".c") && !has_name(path, name) ? "no such name" : NULL;
}

static void check_link(const char *page, const char *text, const char *start) {
    int length = (int)strcspn(start, ") \n");
    char target[LONGEST_TEXT];
    snprintf(target, sizeof target, "%.*s", length, start);
    const char *fault = strchr(target, ':') ? NULL : fault_of(page, text, target);
    if (fault) {
        size_t used = strlen(faults);
        snprintf(faults + used, sizeof faults - used, "%s: %.*s: %s\n", page, length, start, fault);
    }
    links_read++;
}

static void check_page(const char *page) {
    char *markdown = read_markdown(page);
    const char *text = NULL;
    bool in_code = false;
    for (const char *letter = markdown; *letter; letter++) {
        in_code = *letter == '`' ? !in_code : in_code && strncmp(letter, "\n\n", 2) != 0;
        if (!in_code && *letter == '[') {
            text = letter + 1;
        } else if (!in_code && text && strncmp(letter, "](", 2) == 0) {
            check_link(page, text, letter + 2);
        }
    }
    free(markdown);
}

static int visit(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)place;
    bool built = strstr(path, SOURCE_FOLDER "/build") == path || strstr(path, SOURCE_FOLDER "/node_modules") == path;
    if (kind == FTW_F && !built && ends_with(path, ".md")) {
        check_page(path);
    }
    return 0;
}

TEST(every_link_in_the_project_leads_somewhere) {
    faults[0] = '\0';
    assert_int_equal(nftw(SOURCE_FOLDER, visit, OPEN_FOLDERS, FTW_PHYS), 0);
    assert_string_equal(faults, "");
    assert_true(links_read > 100);
}

static void write_scratch(const char *name, const char *text) {
    FILE *file = fopen(scratch_path(name), "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(a_missing_file_heading_or_name_is_found) {
    faults[0] = '\0';
    write_scratch("code.c", "void hunting(void);");
    write_scratch("good.md", "# Bars, `labels`\n[a](#bars-labels) [`hunting`](code.c) [b](https://example.com/x)\n"
                             "`f[0](x)`\n```\ng[0](y)\n# Remark\n```\n");
    write_scratch("bad.md", "![a](gone.png) [b](good.md#remark) [c](good.md#bars) [`hunt`](code.c)");
    check_page(scratch_path("good.md"));
    assert_string_equal(faults, "");
    check_page(scratch_path("bad.md"));
    assert_contains(faults, "gone.png: no such file");
    assert_contains(faults, "good.md#remark: no such heading");
    assert_contains(faults, "good.md#bars: no such heading");
    assert_contains(faults, "code.c: no such name");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_in_the_project_leads_somewhere),
        cmocka_unit_test(a_missing_file_heading_or_name_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
