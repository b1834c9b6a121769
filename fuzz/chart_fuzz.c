// Charts with no world: SCXML if the input starts with "<", and otherwise YAML.
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = size > 0 && data[0] == '<' ? "input.scxml" : "input.chart.yaml";
    write_file(path, data, size);
    trp_error error = {TRP_OK};
    trp_chart *chart = trp_chart_read(path, &(trp_chart_read_options){.unknown = &QUIET}, &error);
    require_cause(chart, &error);
    if (chart) {
        exercise_chart(chart);
    }
    return 0;
}
