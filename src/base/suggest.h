// Finds the known name nearest to a misspelt one, for error messages.
#ifndef TRPI_BASE_SUGGEST_H
#define TRPI_BASE_SUGGEST_H

#include "troupe/base.h"

// Start with `{.typed = text}`, offer it every known name, then put trpi_suggestion_text at the end of the message.
typedef struct trpi_suggestion {
    const char *typed;
    const char *nearest;
    uint32_t distance;
    uint32_t offered;
    char known[160]; // The first names, to list when none is near.
    char text[200];
} trpi_suggestion;

void trpi_suggestion_offer(trpi_suggestion *suggestion, const char *name);

// "; did you mean 'speed'?", or "; the choices are a, b, c" when none is near, or "" when nothing was offered.
const char *trpi_suggestion_text(trpi_suggestion *suggestion);

#endif
