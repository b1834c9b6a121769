// Reads a chart from SCXML.
#include "files/chart/source.h"

trp_chart_definition *trpi_chart_read_scxml(trpi_chart_source *source, const char *path) {
    trp_fail(source->error, TRP_ERROR_INPUT, "%s: SCXML cannot be read yet", path);
    return NULL;
}
