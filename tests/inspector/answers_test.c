// What the page is told about a world.
#include "visitor.h"

#include <string.h>

static const char FULL_PREFAB[] =
    "name: 'null'\ntag: '#1: boss'\nlayer: Foe\nscale: 2\n"
    "components:\n"
    "  Orc: {damage: 3, rage: 0.1}\n"
    "  Horn: [{length: 1}, {width: 2, enabled: false}]\n"
    "  Sample: {flag: true, tiny: -5, huge: 18446744073709551615, real: 1e-20, share: 0.7, turn: 80, precise: 0.1,\n"
    "    gait: run, flat: [1, 2], color: '#12345678', word: 'no', text: 'a: \"b\"', prey: [Default, Foe], bite: 0.5,\n"
    "    slots: [{name: axe, owner: Arm/Hand}], items: [{count: 4, owner: .}], numbers: [1.5, 2], target: Arm,\n"
    "    weapon: arms/axe.weapon.yaml}\n"
    "children:\n"
    "  - {name: Arm, active: false, position: [0, 1, 0], children: [{name: Hand, components: {Sample: {victim: "
    "../..}}}]}\n";

static trp_object spawn_full(sandbox *box, const char *prefab) {
    sandbox_load(box, "game.layers.yaml", "layers: [Foe]");
    sandbox_write(box, "arms/axe.weapon.yaml", "damage: 1");
    return sandbox_spawn(box, "boss.prefab.yaml", prefab);
}

SANDBOX_TEST(an_object_copied_as_a_prefab_spawns_the_same_object) {
    trp_object boss = spawn_full(box, FULL_PREFAB);
    uint64_t hash = trp_world_hash(box->world);
    visit_begin(box, (trp_inspector_options){0});
    trp_set_position(box->world, boss, (trp_vec3){9, 9, 9});
    ask("{'prefab': '%s'}", handle_of(boss));
    char *copied = strdup(text_at("prefab"));
    visit_end();
    sandbox_renew(box);
    spawn_full(box, copied);
    assert_contains(copied, "Orc: {damage: 3, rage: 0.1}");
    free(copied);
    assert_true(hash == trp_world_hash(box->world));
}

// The row of the Sample that has a label.
static json_t *sample_row(trp_object object, const char *label, int nth) {
    ask("{'object': '%s'}", handle_of(object));
    json_t *rows = answer_at("object.components.3.fields");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (strcmp(json_string_value(json_object_get(json_array_get(rows, i), "label")), label) == 0 && nth-- == 0) {
            return json_array_get(rows, i);
        }
    }
    fail_msg("there is no row '%s'", label);
    return NULL;
}

static const char *edit(trp_object object, const char *label, int nth, const char *typed) {
    const json_t *row = sample_row(object, label, nth);
    ask("{'edit': {'object': '%s', 'type': 'Sample', 'offset': %lld, 'item': %lld, 'value': %s}}", handle_of(object),
        json_integer_value(json_object_get(row, "offset")), json_integer_value(json_object_get(row, "item")), typed);
    return answer_at("error") ? text_at("error") : "";
}

SANDBOX_TEST(each_row_can_be_edited_within_its_range_and_waits_for_the_next_tick) {
    trp_object boss = spawn_full(box, FULL_PREFAB);
    visit_begin(box, (trp_inspector_options){0});
    assert_string_equal(edit(boss, "share", 0, "'0.9'"), "'share' must be at most 0.7");
    assert_contains(edit(boss, "tiny", 0, "'1000'"), "127");
    assert_contains(edit(boss, "gait", 0, "'rn'"), "'run'");
    assert_contains(edit(boss, "victim", 0, "'Arm'"), "with a Monster");
    assert_contains(edit(boss, "weapon", 0, "'game.layers.yaml'"), "a loaded weapon");
    assert_string_equal(json_string_value(json_object_get(sample_row(boss, "secret", 0), "kind")), "fixed");

    const char *const changes[][2] = {{"turn", "'90'"},  {"solid", "['1', '2', '3']"}, {"prey", "[]"},
                                      {"word", "'yes'"}, {"target", "'Hand'"},         {"color", "'red'"},
                                      {"weapon", "''"}};
    for (size_t i = 0; i < TRP_COUNT(changes); i++) {
        assert_string_equal(edit(boss, changes[i][0], 0, changes[i][1]), "");
    }
    assert_string_equal(edit(boss, "count", 3, "'9'"), "");
    assert_true(json_is_true(json_object_get(sample_row(boss, "turn", 0), "waiting")));
    assert_near(trp_get(box->world, boss, Sample)->turn, trp_radians(80), 0);
    play(2);
    const Sample *sample = trp_get(box->world, boss, Sample);
    assert_true(sample->turn == trp_radians(90) && sample->solid.z == 3 && !sample->prey.bits && !sample->weapon.id);
    assert_true(trp_same(sample->target, trp_find(box->world, "Hand")) && sample->color.r == 255);
    assert_string_equal(trp_name_text(box->world, sample->word), "yes");
    assert_int_equal(trp_list_items(box->world, &sample->items, Item)[0].count, 9);
    visit_end();
}

SANDBOX_TEST(the_hierarchy_opens_scrolls_and_searches) {
    trp_object boss = spawn_full(box, FULL_PREFAB);
    sandbox_write(box, "orc.chart.yaml", "states: {Awake: {states: {Hunting: {}}}}");
    sandbox_spawn(box, "scout.prefab.yaml", "components: {Monster: {}, Machine: {chart: orc.chart.yaml}}");
    visit_begin(box, (trp_inspector_options){0});
    ask("{'hierarchy': {'first': 1, 'count': 9, 'open': ['%s']}}", handle_of(boss));
    assert_near(number_at("hierarchy.total"), 3, 0);
    assert_string_equal(text_at("hierarchy.rows.0.name"), "Arm");
    assert_string_equal(text_at("hierarchy.rows.1.state"), "Hunting");
    const struct {
        const char *search;
        int found;
    } searches[] = {{"hAN", 1}, {"t:monster", 2}, {"T:Monster sc", 1}, {"s:awake", 1}, {"tag:boss", 1}, {"nobody", 0}};
    for (size_t i = 0; i < TRP_COUNT(searches); i++) {
        ask("{'hierarchy': {'search': '%s'}}", searches[i].search);
        assert_near(number_at("hierarchy.total"), searches[i].found, 0);
    }
    visit_end();
}

SANDBOX_TEST(transitions_have_their_ticks_and_causes_and_a_chosen_state_pauses) {
    sandbox_write(box, "orc.chart.yaml",
                  "type: parallel\nstates:\n  Legs: {}\n"
                  "  Mood: {states: {Calm: {on: {hit: {to: Hurt, if: event.amount > 1}}}, Hurt: {after: {1s: Angry}},\n"
                  "    Angry: {states: {Shout: {}}, when: {Monster.speed > 5: Calm}}}}");
    trp_object orc = sandbox_spawn(box, "orc.prefab.yaml",
                                   "components: {Monster: {}, Health: {}, Machine: {chart: orc.chart.yaml}}");
    trp_object other = sandbox_spawn(box, "orc.prefab.yaml", NULL);
    visit_begin(box, (trp_inspector_options){0});
    ask("{'breakpoint': {'chart': 'orc.chart.yaml', 'state': 'Angry', 'object': '%s', 'on': true}}", handle_of(orc));
    trp_go_to_state(box->world, other, "Angry");
    play(10);
    trp_damage(box->world, orc, &(trp_hit){.amount = 25, .attacker = other});
    play(200);
    ask("{'object': '%s'}", handle_of(orc));
    assert_near(number_at("status.tick"), 70, 0);
    assert_string_equal(text_at("status.hit.state"), "Angry");
    assert_string_equal(text_at("object.transitions.0.to"), "Shout");
    assert_string_equal(text_at("object.transitions.0.cause.after"), "1s");
    assert_near(number_at("object.transitions.1.tick"), 10, 0);
    assert_string_equal(text_at("object.transitions.1.cause.event"), "hit");
    assert_string_equal(text_at("object.transitions.1.cause.condition"), "event.amount > 1");
    assert_near(number_at("object.transitions.1.cause.data.amount"), 25, 0);
    assert_contains(text_at("object.transitions.1.cause.place"), "orc.chart.yaml:4");
    ask("{'object': '%s'}", handle_of(other));
    assert_true(json_is_null(answer_at("object.transitions.0.cause")));
    visit_end();
}

typedef struct Sleeper {
    int32_t naps;
} Sleeper;

static void nap(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_SECONDS(routine, doze, 2);
    TRP_WAIT_EVENT(routine, alarm, self->object, &trp_was_hit);
    TRP_END(routine);
}

static TRP_COMPONENT(Sleeper,
    .fields = TRP_FIELDS(TRP_FIELD(Sleeper, naps)),
    .events = TRP_EVENTS(&trp_was_hit),
    .routines = TRP_ROUTINES({"nap", nap, .while_enabled = true}));

SANDBOX_TEST(routines_say_what_they_wait_for) {
    trp_object cat = trp_create(box->world, "Cat", TRP_NO_OBJECT);
    trp_add(box->world, cat, Sleeper);
    trp_destroy_after(box->world, cat, 10);
    visit_begin(box, (trp_inspector_options){0});
    play(31);
    ask("{'object': '%s'}", handle_of(cat));
    assert_string_equal(text_at("object.routines.0.name"), "Sleeper.nap");
    assert_string_equal(text_at("object.routines.0.label"), "doze");
    assert_near(number_at("object.routines.0.seconds"), 1.5, 0.001);
    assert_near(number_at("object.routines.1.seconds"), 10 - 31 / 60.0, 0.001);
    play(100);
    ask("{'object': '%s'}", handle_of(cat));
    assert_string_equal(text_at("object.routines.0.awaited"), "hit");
    assert_string_equal(text_at("object.routines.0.source.name"), "Cat");
    assert_true(json_is_null(answer_at("object.routines.0.seconds")));
    visit_end();
}

SANDBOX_TEST(the_map_shows_what_is_in_sight_and_a_click_picks_the_outermost) {
    trp_object crate = sandbox_spawn(box, "crate.prefab.yaml",
                                     "{position: [10, 0, 5], components: {Collider: {}}, children: [{name: Lid}]}");
    visit_begin(box, (trp_inspector_options){0});
    ask("{'map': {'x': 8, 'z': 5, 'scale': 10, 'width': 100, 'height': 100}, 'pick': {'x': 10.2, 'z': 5, 'radius': "
        "1}}");
    assert_string_equal(text_at("pick"), handle_of(crate));
    assert_near(number_at("map.labels.0.x"), 70, 0);
    assert_contains(text_at("map.systems.0.paths.0.path"), "M260 180 300 180");
    ask("{'map': {'x': -50, 'scale': 10, 'width': 100, 'height': 100}, 'pick': {'radius': 1}}");
    assert_true(!answer_at("map.systems.0.paths.0") && !answer_at("map.dots.0") && json_is_null(answer_at("pick")));
    visit_end();
}

SANDBOX_TEST(the_console_and_the_timings_give_what_is_new) {
    visit_begin(box, (trp_inspector_options){0});
    play(5);
    trp_print(box->world, TRP_NO_OBJECT, "hello");
    trp_report(box->world, TRP_NO_OBJECT, TRP_ERROR_USAGE, "oops");
    ask("{'console': 0, 'timings': 0}");
    assert_string_equal(text_at("console.lines.0.text"), "hello");
    assert_contains(text_at("console.lines.1.text"), "oops");
    assert_contains(box->reports, "oops");
    assert_near(number_at("timings.count"), 0, 0);
    play(5);
    ask("{'console': 2, 'timings': 2}");
    assert_null(answer_at("console.lines.0"));
    assert_int_equal(json_array_size(answer_at("timings.phases.1.times")), 3);
    visit_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(an_object_copied_as_a_prefab_spawns_the_same_object),
        IN_SANDBOX(each_row_can_be_edited_within_its_range_and_waits_for_the_next_tick),
        IN_SANDBOX(the_hierarchy_opens_scrolls_and_searches),
        IN_SANDBOX(transitions_have_their_ticks_and_causes_and_a_chosen_state_pauses),
        IN_SANDBOX(routines_say_what_they_wait_for),
        IN_SANDBOX(the_map_shows_what_is_in_sight_and_a_click_picks_the_outermost),
        IN_SANDBOX(the_console_and_the_timings_give_what_is_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
