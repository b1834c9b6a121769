#include "support/stage.h"
#include "troupe/routine.h"

static const trp_event_type rang = {"rang", &trp_u32_layout};

typedef struct Actor {
    bool cue;
    trp_object bell;
    trp_run other;
} Actor;
TRP_DECLARE_COMPONENT(Actor);

typedef struct Loop {
    int32_t done;
    int32_t times;
    float seconds;
} Loop;

TRP_STRUCT(Loop, .fields = TRP_FIELDS(TRP_FIELD(Loop, done), TRP_FIELD(Loop, times), TRP_FIELD(Loop, seconds)));

static void note_tick(const char *what) {
    note("%s@%u", what, (unsigned)trp_tick_count(world));
}

static void repeat(const trp_self *self, trp_routine *routine) {
    (void)self;
    Loop *loop = routine->locals;
    TRP_BEGIN(routine);
    for (; loop->done < loop->times; loop->done++) {
        TRP_WAIT_SECONDS(routine, again, loop->seconds);
    }
    note_tick("done");
    TRP_END(routine);
}

static void clean(const trp_self *self, trp_routine *routine) {
    note("clean:%s:%d", name_of(self), ((const Loop *)routine->locals)->done);
}

static void every_wait(const trp_self *self, trp_routine *routine) {
    Actor *actor = self->data;
    TRP_BEGIN(routine);
    note_tick("begun");
    TRP_WAIT_TICK(routine, a_tick);
    note_tick("tick");
    TRP_WAIT_UNTIL(routine, the_cue, actor->cue);
    note_tick("cue");
    TRP_WAIT_EVENT(routine, the_bell, actor->bell, &rang);
    note("rang:%u", *(const uint32_t *)routine->event->data);
    TRP_WAIT_ROUTINE(routine, the_other, trp_routine_start(self, repeat, &(Loop){.times = 1, .seconds = 0.1f}));
    note_tick("end");
    TRP_END(routine);
}

static void listen_briefly(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_EVENT_FOR(routine, the_bell, ((const Actor *)self->data)->bell, &rang, 1);
    note_tick(routine->event ? "heard" : "silence");
    TRP_END(routine);
}

static void fade(const trp_self *self, trp_routine *routine) {
    (void)self;
    TRP_BEGIN(routine);
    TRP_FOR_SECONDS (routine, fading, 0.05f) {
        note("%.2f", routine->progress);
    }
    note_tick("faded");
    TRP_END(routine);
}

static void wait_in_switch(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    switch (self->key) {
    case 0: TRP_WAIT_TICK(routine, trapped); break;
    default: break;
    }
    TRP_END(routine);
}

static void destroy_owner(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    trp_destroy(self->world, self->object);
    note("still running");
    TRP_WAIT_TICK(routine, never);
    note("resumed");
    TRP_END(routine);
}

static void wait_for_other(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_TICK(routine, other_is_set);
    TRP_WAIT_ROUTINE(routine, other_ends, ((const Actor *)self->data)->other);
    note_tick("released");
    TRP_END(routine);
}

TRP_COMPONENT(Actor,
    .fields = TRP_FIELDS(TRP_FIELD(Actor, cue), TRP_FIELD(Actor, bell),
                         TRP_FIELD(Actor, other, .layout = TRP_LAYOUT(trp_run))),
    .routines = TRP_ROUTINES({"repeat", repeat, TRP_LAYOUT(Loop), .clean_up = clean}, {"every_wait", every_wait},
                             {"listen_briefly", listen_briefly}, {"fade", fade}, {"wait_in_switch", wait_in_switch},
                             {"destroy_owner", destroy_owner, TRP_LAYOUT(Loop), .clean_up = clean},
                             {"wait_for_other", wait_for_other}));

static trp_self make_actor(const char *name) {
    trp_self self = trp_component_add(world, trp_create(world, name, TRP_NO_OBJECT), TRP_TYPE(Actor), NULL);
    ((Actor *)self.data)->bell = trp_create(world, "bell", TRP_NO_OBJECT);
    return self;
}

TEST(a_routine_waits_for_a_tick_a_condition_an_event_and_another_routine) {
    trp_self self = make_actor("a");
    trp_run run = trp_routine_start(&self, every_wait, NULL);
    assert_journal("begun@0");
    run_ticks(5);
    ((Actor *)self.data)->cue = true;
    run_ticks(5);
    trp_raise(world, self.object, &rang, &(uint32_t){1});
    trp_raise(world, ((Actor *)self.data)->bell, &rang, &(uint32_t){2});
    assert_journal("tick@1 cue@6 rang:2");
    assert_true(trp_routine_running(world, run));
    run_ticks(10);
    assert_journal("done@16 clean:a:1 end@16");
    assert_false(trp_routine_running(world, run));
    assert_int_equal(trp_world_counters(world).routines, 0);
}

TEST(repeated_waits_carry_their_remainder) {
    trp_self self = make_actor("a");
    trp_routine_start(&self, repeat, &(Loop){.times = 500, .seconds = 0.12f});
    trp_routine_start(&self, repeat, &(Loop){.times = 1000, .seconds = 0.001f});
    run_ticks(4000);
    assert_journal("done@60 clean:a:1000 done@3600 clean:a:500");
}

TEST(sleeps_of_any_length_end_on_their_tick) {
    trp_self self = make_actor("a");
    run_ticks(37);
    const float seconds[] = {4500, 70, 1.05f, 0.45f, 0};
    for (size_t i = 0; i < TRP_COUNT(seconds); i++) {
        trp_routine_start(&self, repeat, &(Loop){.times = 1, .seconds = seconds[i]});
    }
    run_ticks(270000);
    assert_journal("done@38 clean:a:1 done@64 clean:a:1 done@100 clean:a:1 done@4237 clean:a:1 done@270037 clean:a:1");
}

TEST(a_cooldown_carries_its_remainder_and_banks_nothing) {
    trp_cooldown cooldown = {.seconds = 0.12f};
    int taken = 0;
    for (int tick = 0; tick < 3600; tick++) {
        taken += trp_cooldown_take(world, &cooldown);
        run_ticks(1);
    }
    assert_int_equal(taken, 500);
    run_ticks(600);
    assert_true(trp_cooldown_take(world, &cooldown));
    assert_false(trp_cooldown_take(world, &cooldown));
    assert_near(trp_cooldown_left(world, &cooldown), 0.12, 1e-6);
}

TEST(running_for_a_time_goes_from_0_to_1) {
    trp_self self = make_actor("a");
    trp_routine_start_named(&self, "fade", NULL);
    run_ticks(5);
    assert_journal("0.00 0.33 0.67 1.00 faded@3");
    trp_routine_start_named(&self, "fadeout", NULL);
    assert_reported("Actor has no routine 'fadeout'; did you mean 'fade'?");
}

TEST(a_wait_for_an_event_ends_when_time_runs_out_or_the_source_goes) {
    trp_self self = make_actor("a");
    trp_routine_start(&self, listen_briefly, NULL);
    run_ticks(100);
    trp_routine_start(&self, listen_briefly, NULL);
    trp_destroy(world, ((Actor *)self.data)->bell);
    run_ticks(100);
    assert_journal("silence@60 silence@102");
}

TEST(disabling_deactivating_removing_and_destroying_stop_routines_with_their_clean_up) {
    trp_self actors[] = {make_actor("a"), make_actor("b"), make_actor("c"), make_actor("d")};
    for (int i = 0; i < 4; i++) {
        trp_routine_start(&actors[i], repeat, &(Loop){.times = 9, .seconds = 1});
    }
    run_ticks(130);
    trp_component_set_enabled(&actors[0], false);
    trp_set_active(world, actors[1].object, false);
    trp_component_remove(&actors[2]);
    trp_destroy(world, actors[3].object);
    assert_journal("clean:a:2 clean:b:2 clean:c:2 clean:d:2");
    assert_int_equal(trp_routine_start(&actors[0], fade, NULL).index, 0);
    assert_reported("Actor.fade cannot start while its component is disabled");
    trp_component_set_enabled(&actors[0], true);
    run_ticks(1000);
    assert_journal("");
}

TEST(a_routine_that_destroys_its_owner_ends_at_its_next_wait) {
    trp_self self = make_actor("a");
    trp_routine_start(&self, destroy_owner, NULL);
    run_ticks(3);
    assert_journal("still running clean:a:0");
}

TEST(stopping_a_routine_releases_those_that_wait_for_it) {
    trp_self self = make_actor("a");
    Actor *actor = self.data;
    actor->other = trp_routine_start(&self, repeat, &(Loop){.times = 1, .seconds = 100});
    trp_routine_start(&self, wait_for_other, NULL);
    run_ticks(10);
    trp_routine_stop(world, actor->other);
    trp_routine_stop(world, actor->other);
    run_ticks(10);
    assert_journal("clean:a:0 released@11");
}

TEST(a_yield_that_cannot_be_resumed_is_reported) {
    trp_self self = make_actor("a");
    trp_routine_start(&self, wait_in_switch, NULL);
    run_ticks(3);
    assert_reported("Actor.wait_in_switch cannot go on from its wait 'trapped'");
    ((Actor *)self.data)->other = trp_routine_start(&self, wait_for_other, NULL);
    run_ticks(3);
    assert_reported("Actor.wait_for_other waits for itself");
    assert_int_equal(trp_world_counters(world).routines, 0);
}

typedef struct Lamp {
    char unused;
} Lamp;

static void glow(const trp_self *self, trp_routine *routine) {
    (void)self;
    TRP_BEGIN(routine);
    note_tick("lit");
    TRP_WAIT_SECONDS(routine, burning, 1);
    note_tick("out");
    TRP_END(routine);
}

static void lamp_start(const trp_self *self) {
    note("%s.start", name_of(self));
}

TRP_COMPONENT(Lamp, .routines = TRP_ROUTINES({"glow", glow, .while_enabled = true}), .start = lamp_start);

TEST(a_routine_that_runs_while_enabled_starts_after_start_and_again_on_enable) {
    trp_object lamp = trp_create(world, "lamp", TRP_NO_OBJECT);
    trp_add(world, lamp, Lamp);
    run_ticks(30);
    trp_set_active(world, lamp, false);
    trp_set_active(world, lamp, true);
    run_ticks(100);
    assert_journal("lamp.start lit@1 lit@31 out@91");
}

TEST(a_restored_routine_goes_on_from_its_wait_with_its_locals) {
    trp_self self = make_actor("a");
    trp_routine_start(&self, repeat, &(Loop){.times = 5, .seconds = 1});
    run_ticks(150);
    trp_snapshot snapshot = {0};
    assert_true(trp_world_snapshot(world, &snapshot, NULL));
    run_ticks(200);
    uint64_t hash = trp_world_hash(world);
    assert_true(trp_world_restore(world, &snapshot, NULL));
    run_ticks(200);
    assert_journal("done@300 clean:a:5 done@300 clean:a:5");
    assert_int_equal(trp_world_hash(world), hash);
    trp_snapshot_free(&snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_routine_waits_for_a_tick_a_condition_an_event_and_another_routine),
        stage_test(repeated_waits_carry_their_remainder),
        stage_test(sleeps_of_any_length_end_on_their_tick),
        stage_test(a_cooldown_carries_its_remainder_and_banks_nothing),
        stage_test(running_for_a_time_goes_from_0_to_1),
        stage_test(a_wait_for_an_event_ends_when_time_runs_out_or_the_source_goes),
        stage_test(disabling_deactivating_removing_and_destroying_stop_routines_with_their_clean_up),
        stage_test(a_routine_that_destroys_its_owner_ends_at_its_next_wait),
        stage_test(stopping_a_routine_releases_those_that_wait_for_it),
        stage_test(a_yield_that_cannot_be_resumed_is_reported),
        stage_test(a_routine_that_runs_while_enabled_starts_after_start_and_again_on_enable),
        stage_test(a_restored_routine_goes_on_from_its_wait_with_its_locals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
