#include "troupe/base.h"

uint32_t trp_tasks_workers(const trp_tasks *tasks) {
    return tasks && tasks->run && tasks->workers > 1 ? tasks->workers : 1;
}

void trp_tasks_run(const trp_tasks *tasks, trp_task *task, void *context, uint32_t count) {
    if (count > 1 && trp_tasks_workers(tasks) > 1) {
        tasks->run(tasks->user, task, context, count);
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        task(context, index, 0);
    }
}
