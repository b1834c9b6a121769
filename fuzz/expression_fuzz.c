// The language of charts: the input is tried as a condition, as statements and as a time.
#include "support.h"

#include <stdlib.h>
#include <string.h>

static void try_transition(trp_chart_transition transition) {
    const trp_chart_definition definition = {
        .states = TRP_STATES({"A", .transitions = TRP_TRANSITIONS(transition)},
                             {"B", .transitions = TRP_TRANSITIONS({.on = "*", .to = "A"})}),
        .variables = TRP_VARIABLES({"n", TRP_KIND_FLOAT, "3"}, {"b", TRP_KIND_BOOL}, {"s", TRP_KIND_NAME},
                                   {"o", TRP_KIND_OBJECT}, {"v", TRP_KIND_VEC3}),
    };
    trp_error error = {TRP_OK};
    trp_chart *chart = trp_chart_create(&definition, NULL, &error);
    require_cause(chart, &error);
    if (chart) {
        exercise_chart(chart);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    try_transition((trp_chart_transition){.on = "*", .to = "B", .when = text});
    try_transition((trp_chart_transition){.on = "t", .to = "B", .action = text});
    try_transition((trp_chart_transition){.to = "B", .after = text});
    free(text);
    return 0;
}
