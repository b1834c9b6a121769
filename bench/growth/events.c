// How events, routines, cues and input grow.
#include "growth/world_job.h"

static const trp_object NONE = {0};
static const trp_event_type bell = {"bell"};
static const trp_event_type order = {"order", .command = true};

typedef struct Hearer {
    uint32_t heard;
} Hearer;

static void hear(const trp_self *self, const trp_event *event) {
    (void)event;
    ((Hearer *)self->data)->heard++;
}

static void await_bell(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_EVENT_FOR(routine, the_bell, NONE, &bell, 100);
    hear(self, NULL);
    TRP_END(routine);
}

static void await_run(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_ROUTINE(routine, the_run, *(const trp_run *)routine->locals);
    hear(self, NULL);
    TRP_END(routine);
}

static void nap(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_SECONDS(routine, napping, trp_random_range(trp_world_random(self->world), 0, 100));
    hear(self, NULL);
    TRP_END(routine);
}

static TRP_COMPONENT(Hearer,
    .fields = TRP_FIELDS(TRP_FIELD(Hearer, heard)),
    .listeners = TRP_LISTENERS(TRP_LISTENER(bell, hear, TRP_HEARS_SUBSCRIPTIONS),
                               TRP_LISTENER(order, hear, TRP_HEARS_THE_WORLD)),
    .routines = TRP_ROUTINES({"await_bell", await_bell}, {"await_run", await_run, TRP_LAYOUT(trp_run)}, {"nap", nap}));

static trp_self hearer_of(const world_job *job, trp_object object) {
    return trp_component_at(job->world, object, TRP_TYPE(Hearer), 0);
}

static trp_self make_hearer(world_job *job) {
    return trp_component_add(job->world, trp_create(job->world, NULL, NONE), TRP_TYPE(Hearer), NULL);
}

static world_job open_with_hearers(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_populate(&job, NONE, TRP_TYPE(Hearer));
    trp_random_shuffle(&job.random, job.objects, count, sizeof *job.objects);
    return job;
}

static uint32_t times_heard(const world_job *job) {
    uint32_t times = 0;
    TRP_EACH (query, job->world, Hearer) {
        times += ((const Hearer *)query.data[0])->heard;
    }
    return times;
}

// Events

static double many_hear_one(bench *run, uint32_t count) {
    world_job job = open_with_hearers(run, count);
    trp_object tower = trp_create(job.world, NULL, NONE);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_self self = hearer_of(&job, job.objects[i]);
        trp_subscribe(&self, tower, hear);
    }
    trp_raise(job.world, tower, &bell, NULL);
    for (uint32_t i = count; i-- > 0;) {
        trp_self self = hearer_of(&job, job.objects[i]);
        trp_unsubscribe(&self, tower, hear);
    }
    return job_end(&job, times_heard(&job) == count);
}

static double one_hears_many(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_populate(&job, NONE, NULL);
    trp_self self = make_hearer(&job);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_subscribe(&self, job.objects[i], hear);
    }
    for (uint32_t i = count; i-- > 0;) {
        trp_raise(job.world, job.objects[i], &bell, NULL);
        trp_destroy(job.world, job.objects[i]);
    }
    job_tick(&job, 1);
    return job_end(&job, times_heard(&job) == count);
}

static double many_hear_a_command(bench *run, uint32_t count) {
    world_job job = open_with_hearers(run, count);
    trp_input input = {0};
    trp_input_add_command(&input, &order, NULL, NULL);
    job_begin(&job);
    trp_world_tick(job.world, &input, 1);
    return job_end(&job, times_heard(&job) == count);
}

// Routines

static void start_on_each(world_job *job, trp_routine_function *function, const void *locals) {
    for (uint32_t i = 0; i < job->size; i++) {
        trp_self self = hearer_of(job, job->objects[i]);
        trp_routine_start(&self, function, locals);
    }
}

static double many_await_an_event(bench *run, uint32_t count) {
    world_job job = open_with_hearers(run, count);
    job_begin(&job);
    start_on_each(&job, await_bell, NULL);
    trp_raise(job.world, NONE, &bell, NULL);
    return job_end(&job, times_heard(&job) == count);
}

static double many_await_a_run(bench *run, uint32_t count) {
    world_job job = open_with_hearers(run, count);
    trp_self leader = make_hearer(&job);
    trp_run awaited = trp_routine_start(&leader, await_bell, NULL);
    job_begin(&job);
    start_on_each(&job, await_run, &awaited);
    trp_routine_stop(job.world, awaited);
    job_tick(&job, 1);
    return job_end(&job, times_heard(&job) == count);
}

static double sleep_for_unequal_times(bench *run, uint32_t count) {
    world_job job = open_with_hearers(run, count);
    job_begin(&job);
    start_on_each(&job, nap, NULL);
    while (trp_world_counters(job.world).routines > 0) {
        job_tick(&job, 1);
    }
    return job_end(&job, times_heard(&job) == count);
}

static double stop_many_on_one_object(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_self self = make_hearer(&job);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_routine_start(&self, await_bell, NULL);
    }
    trp_routines_stop(&self, await_bell);
    return job_end(&job, trp_world_counters(job.world).routines == 0);
}

static double destroy_after_delays(bench *run, uint32_t count) {
    world_job job = open_with_hearers(run, count);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_destroy_after(job.world, job.objects[i], trp_random_unit(&job.random));
    }
    job_tick(&job, trp_tick_rate(job.world));
    return job_end(&job, job_objects_alive(&job) == 0);
}

// Cues and input

static void send_cue(const trp_self *self) {
    trp_cue_send(self->world, self->object, &bell, NULL);
}

typedef Hearer Ringer;
static TRP_COMPONENT(Ringer, .fields = TRP_FIELDS(TRP_FIELD(Ringer, heard)), .update = send_cue);

static double send_cues_twice(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_populate(&job, NONE, TRP_TYPE(Ringer));
    trp_snapshot before = {0};
    trp_world_snapshot(job.world, &before, NULL);
    job_begin(&job);
    job_tick(&job, 1);
    trp_world_restore(job.world, &before, NULL);
    job_tick(&job, 1);
    uint64_t cursor = 0;
    for (trp_cue cue; trp_cue_next(job.world, &cursor, &cue);) {
    }
    trp_snapshot_free(&before);
    return job_end(&job, cursor == count);
}

static double queue_and_take_commands(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_asset map = trp_input_map_add(job.world, "map", &(trp_input_map_definition){0}, NULL);
    trp_controls *controls = trp_controls_create(job.world, map, NULL);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_controls_command(controls, 0, &order, NULL, NULL);
    }
    uint64_t taken = 0;
    for (trp_input inputs[TRP_MAX_PLAYERS]; trp_controls_take(controls, inputs) && inputs->command_count > 0;) {
        taken += inputs->command_count;
    }
    trp_controls_destroy(controls);
    return job_end(&job, taken == count);
}

void events_growth(bench *run) {
    static const feature FEATURES[] = {
        {"events/many-hear-one", "listener", 3000, many_hear_one},
        {"events/one-hears-many", "source", 3000, one_hears_many},
        {"events/command", "listener", 3000, many_hear_a_command},
        {"events/await-event", "routine", 3000, many_await_an_event},
        {"events/await-run", "routine", 3000, many_await_a_run},
        {"events/sleep", "routine", 3000, sleep_for_unequal_times},
        {"events/stop-on-one", "routine", 3000, stop_many_on_one_object},
        {"events/destroy-after", "object", 3000, destroy_after_delays},
        {"events/cues-twice", "cue", 5000, send_cues_twice},
        {"events/queued-commands", "command", 1000, queue_and_take_commands},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
