#include "support/stage.h"
#include "troupe/input.h"

#include <math.h>
#include <string.h>

typedef struct Order {
    uint8_t kind;
    trp_vec3 place;
} Order;

TRP_STRUCT(Order, .fields = TRP_FIELDS(TRP_FIELD(Order, kind), TRP_FIELD(Order, place)));

static const trp_event_type build = {"build", TRP_LAYOUT(Order), .command = true};

typedef struct Hands {
    char unused;
} Hands;

static void read_input(const trp_self *self) {
    note("%s%s%s.", trp_pressed(self->world, 1, "jump") ? "P" : "", trp_held(self->world, 1, "jump") ? "H" : "",
         trp_released(self->world, 1, "jump") ? "R" : "");
}

static void obey(const trp_self *self, const trp_event *event) {
    (void)self;
    note("player%u:x=%g", event->player, ((const Order *)event->data)->place.x);
}

TRP_COMPONENT(Hands, .listeners = TRP_LISTENERS(TRP_LISTENER(build, obey, TRP_HEARS_THE_WORLD)), .update = read_input);

static void set_up(void) {
    assert_true(trp_action_define(world, "fire", NULL) && trp_action_define(world, "jump", NULL));
    assert_true(trp_axis_define(world, "steer", NULL));
    trp_add(world, trp_create(world, "hands", TRP_NO_OBJECT), Hands);
}

static void tick_as_second_player(trp_input input) {
    trp_world_tick(world, (const trp_input[]){{0}, input}, 2);
}

TEST(each_press_and_release_reaches_exactly_one_tick) {
    set_up();
    trp_input held = {0};
    trp_input tapped = {0};
    trp_input_hold(world, &held, "jump");
    trp_input_tap(world, &tapped, "jump");
    tick_as_second_player(held);
    tick_as_second_player(held);
    run_ticks(2);
    tick_as_second_player(tapped);
    run_ticks(1);
    assert_journal("PH. H. R. . PR. .");
}

TEST(a_command_is_raised_once_before_update_with_its_player) {
    set_up();
    trp_input input = {0};
    assert_true(trp_input_add_command(&input, &build, &(Order){1, {4, 0, 0}}, NULL));
    tick_as_second_player(input);
    run_ticks(1);
    assert_journal("player1:x=4 . .");

    input.commands[0].event = trp_name_of("cheat");
    tick_as_second_player(input);
    assert_reported("player 1 sent a command that the world does not know");
}

TEST(a_player_cannot_raise_an_event_that_is_no_command) {
    static const trp_event_type won = {"won"};
    set_up();
    trp_error error;
    assert_ok(trp_event_register(world, &won, &error), &error);
    trp_input input = {0};
    assert_false(trp_input_add_command(&input, &won, NULL, &error));
    assert_contains(error.message, ".command = true");

    input.commands[input.command_count++].event = trp_name_of("won");
    tick_as_second_player(input);
    assert_reported("players may not send");
}

TEST(faulty_input_never_reaches_the_state) {
    set_up();
    trp_input input = {.pointer_origin = {NAN}, .pointer_direction = {0, -1, 0}};
    trp_input_set_axis(world, &input, "steer", NAN);
    tick_as_second_player(input);
    trp_vec3 point;
    assert_near(trp_axis(world, 1, "steer"), 0, 0);
    assert_false(trp_pointer_at_height(world, 1, 0, &point));

    trp_input_set_axis(world, &input, "steer", -9);
    trp_input_point_at(&input, (trp_vec3){3, 0, 4});
    tick_as_second_player(input);
    assert_near(trp_axis(world, 1, "steer"), -1, 0);
    assert_true(trp_pointer_at_height(world, 1, 1, &point));
    assert_vec3_near(point, 3, 1, 4, 0);
    trp_held(world, 0, "jumb");
    assert_reported("there is no action 'jumb'; did you mean 'jump'?");
}

TEST(two_axes_give_a_heading_on_the_ground_that_is_no_faster_on_the_diagonal) {
    assert_true(trp_axis_define(world, "across", NULL) && trp_axis_define(world, "up", NULL));
    trp_input input = {0};
    trp_input_set_ground_axes(world, &input, "across", "up", (trp_vec3){1, 5, -1});
    tick_as_second_player(input);
    assert_near(trp_axis(world, 1, "up"), 1, 0);
    assert_vec3_near(trp_ground_axes(world, 1, "across", "up"), 0.7071f, 0, -0.7071f, 1e-4);
}

typedef struct March {
    trp_vec3 where;
    uint8_t stance;
    bool hurry;
    char call_sign[6];
} March;
TRP_STRUCT(March,
    .fields = TRP_FIELDS(TRP_FIELD(March, where), TRP_FIELD(March, stance, .choices = TRP_CHOICES("walk", "crawl")),
                         TRP_FIELD(March, hurry), TRP_FIELD(March, call_sign)));

static const trp_event_type marched = {"marched", TRP_LAYOUT(March), .command = true};

TEST(a_command_with_a_value_that_its_field_cannot_hold_is_reported) {
    const struct {
        size_t offset, size;
        const char *report;
    } damages[] = {{offsetof(March, where.z), sizeof(float), "the command 'marched' with a faulty 'where'"},
                   {offsetof(March, stance), 1, "a faulty 'stance'"},
                   {offsetof(March, hurry), 1, "a faulty 'hurry'"},
                   {offsetof(March, call_sign), 6, "a faulty 'call_sign'"}};
    assert_true(trp_event_register(world, &marched, NULL));
    trp_input sound = {0};
    assert_true(trp_input_add_command(&sound, &marched, &(March){{1, 2, 3}, 1, true, "bravo"}, NULL));
    trp_world_tick(world, &sound, 1);
    for (size_t i = 0; i < TRP_COUNT(damages); i++) {
        trp_input damaged = sound;
        memset((char *)damaged.commands[0].data + damages[i].offset, 0xFF, damages[i].size);
        trp_world_tick(world, &damaged, 1);
        assert_reported(damages[i].report);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_press_and_release_reaches_exactly_one_tick),
        stage_test(a_command_is_raised_once_before_update_with_its_player),
        stage_test(a_player_cannot_raise_an_event_that_is_no_command),
        stage_test(faulty_input_never_reaches_the_state),
        stage_test(two_axes_give_a_heading_on_the_ground_that_is_no_faster_on_the_diagonal),
        stage_test(a_command_with_a_value_that_its_field_cannot_hold_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
