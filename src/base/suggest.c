#include "base/suggest.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// Levenshtein's distance, ignoring case.
static uint32_t edit_distance(const char *a, const char *b) {
    uint32_t length = (uint32_t)strnlen(b, LONGEST_COMPARED);
    uint32_t row[LONGEST_COMPARED + 1];
    for (uint32_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (uint32_t i = 0; i < LONGEST_COMPARED && a[i]; i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 0; j < length; j++) {
            uint32_t replaced = diagonal + (trpi_lower_case(a[i]) != trpi_lower_case(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = smaller(replaced, smaller(row[j], row[j + 1]) + 1);
        }
    }
    return row[length];
}

static void list_name(trpi_suggestion *suggestion, const char *name) {
    static const char MORE[] = ", ...";
    size_t used = strlen(suggestion->known);
    size_t room = sizeof suggestion->known - used;
    if (strstr(suggestion->known, MORE)) {
        return;
    }
    if (strlen(name) + 2 + sizeof MORE <= room) {
        snprintf(suggestion->known + used, room, "%s%s", used > 0 ? ", " : "", name);
    } else {
        snprintf(suggestion->known + used, room, "%s", MORE);
    }
}

void trpi_suggestion_offer(trpi_suggestion *suggestion, const char *name) {
    uint32_t distance = edit_distance(suggestion->typed, name);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
    suggestion->offered++;
    list_name(suggestion, name);
}

const char *trpi_suggestion_text(trpi_suggestion *suggestion) {
    if (suggestion->offered == 0) {
        return "";
    }
    if (suggestion->distance <= 1 + strlen(suggestion->typed) / 3) {
        snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", suggestion->nearest);
    } else {
        snprintf(suggestion->text, sizeof suggestion->text, "; the choices are %s", suggestion->known);
    }
    return suggestion->text;
}
