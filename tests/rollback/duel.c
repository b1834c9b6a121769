#include "rollback/duel.h"

#include "troupe/routine.h"

bool duel_counts_in_a_static;
uint64_t duel_stumbles_at_tick;

static const trp_event_type drop = {"drop", &trp_float_layout, .command = true};

typedef struct Spark {
    float life;
} Spark;

static void burn(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_SECONDS(routine, burning, ((const Spark *)self->data)->life);
    trp_destroy(self->world, self->object);
    TRP_END(routine);
}

TRP_COMPONENT(Spark,
    .fields = TRP_FIELDS(TRP_FIELD(Spark, life)),
    .routines = TRP_ROUTINES({"burn", burn, .while_enabled = true}));

static void make_spark(const trp_self *self, float life) {
    trp_object spark = trp_create(self->world, "spark", TRP_NO_OBJECT);
    trp_set_position(self->world, spark, trp_position(self->world, self->object));
    trp_add_with(self->world, spark, Spark, .life = life + trp_random_unit(trp_world_random(self->world)));
}

static void run(const trp_self *self) {
    static int32_t forgotten_counter;
    Runner *runner = self->data;
    float stride =
        trp_tick_count(self->world) == duel_stumbles_at_tick ? 7 : trp_axis(self->world, runner->player, "run");
    trp_translate(self->world, self->object, (trp_vec3){stride, 0, 0}, TRP_WORLD_AXES);
    runner->steps = duel_counts_in_a_static && runner->player == 1 ? ++forgotten_counter : runner->steps + 1;
    if (trp_pressed(self->world, runner->player, "flick")) {
        make_spark(self, 0);
    }
}

static void obey(const trp_self *self, const trp_event *event) {
    Runner *runner = self->data;
    if (event->player == runner->player) {
        runner->drops++;
        make_spark(self, *(const float *)event->data);
    }
}

TRP_COMPONENT(Runner,
    .fields = TRP_FIELDS(TRP_FIELD(Runner, player), TRP_FIELD(Runner, drops), TRP_FIELD(Runner, steps)),
    .listeners = TRP_LISTENERS(TRP_LISTENER(drop, obey, TRP_HEARS_THE_WORLD)),
    .update = run);

static void fail_on_report(void *user, const trp_error *error) {
    (void)user;
    fail_msg("%s", error->message);
}

trp_world *duel_create(void) {
    trp_world *world = trp_world_create(&(trp_world_options){.seed = 5, .reporter = {fail_on_report}}, NULL);
    assert_true(trp_register(world, TRP_TYPES(Runner, Spark), NULL));
    assert_true(trp_axis_define(world, "run", NULL) && trp_action_define(world, "flick", NULL));
    trp_object track = trp_create(world, "Track", TRP_NO_OBJECT);
    trp_add_with(world, trp_create(world, "Left", track), Runner, .player = 0);
    trp_add_with(world, trp_create(world, "Right", track), Runner, .player = 1);
    return world;
}

trp_input duel_input(uint32_t player, uint64_t tick) {
    trp_random slow = trp_random_seeded(tick / 11 * 2 + player);
    trp_random quick = trp_random_seeded(1000000 + tick * 2 + player);
    trp_input input = {.axes[0] = trp_random_range(&slow, -1, 1)};
    input.tapped = trp_random_chance(&quick, 0.05f);
    if (trp_random_chance(&quick, 0.05f)) {
        trp_input_add_command(&input, &drop, &(float){0.2f}, NULL);
    }
    return input;
}

void duel_tick(trp_world *world) {
    uint64_t tick = trp_tick_count(world) + 1;
    trp_world_tick(world, (const trp_input[]){duel_input(0, tick), duel_input(1, tick)}, DUEL_PLAYERS);
}

uint64_t duel_hash_at(uint64_t tick) {
    trp_world *world = duel_create();
    while (trp_tick_count(world) < tick) {
        duel_tick(world);
    }
    uint64_t hash = trp_world_hash(world);
    trp_world_destroy(world);
    return hash;
}
