#include "growth/growth.h"

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {
        {"growth-chart", chart_growth},         {"growth-machine", machine_growth},
        {"growth-formats", formats_growth},     {"growth-files", files_growth},
        {"growth-inspector", inspector_growth}, {"growth-view", view_growth},
        {"growth-collision", collision_growth}, {"growth-components", components_growth},
        {"growth-events", events_growth},       {"growth-objects", objects_growth},
        {"growth-saves", saves_growth},         {"growth-navmesh", navmesh_growth},
        {"growth-agents", agents_growth},
    };
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
