// Every format, as people save it and as they get it wrong. yaml_test.c has the finer points, for one format.
#include "sandbox.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_BYTES = 1024 };

// Each file has one number, at its %s, and most have a Korean name, a True and an anchor.
typedef struct format {
    const char *suffix;
    const char *yaml, *json;
    double (*number_in)(sandbox *box, trp_asset asset);
} format;

static double speed_of(sandbox *box, const char *name) {
    const Monster *monster = trp_get(box->world, trp_find(box->world, name), Monster);
    assert_non_null(monster);
    return monster->speed;
}

static double in_prefab(sandbox *box, trp_asset asset) {
    trp_spawn(box->world, asset, NULL);
    return speed_of(box, "좀비");
}

static double in_scene(sandbox *box, trp_asset asset) {
    trp_scene_load(box->world, asset);
    trp_world_tick(box->world, NULL, 0);
    return speed_of(box, "좀비");
}

static double in_factory(sandbox *box, trp_asset asset) {
    trp_factory_make(box->world, asset, "빠른 좀비", NULL);
    return speed_of(box, "orc");
}

static double in_chart(sandbox *box, trp_asset asset) {
    trp_object orc = sandbox_spawn(box, "orc.prefab.yaml", NULL);
    trp_add_with(box->world, orc, trp_machine, .chart = asset);
    trp_world_tick(box->world, NULL, 0);
    assert_string_equal(trp_current_state(box->world, orc), "대기");
    return speed_of(box, "orc");
}

static double in_animator(sandbox *box, trp_asset asset) {
    trp_object orc = sandbox_spawn(box, "orc.prefab.yaml", NULL);
    trp_add_with(box->world, orc, trp_animator, .animation = asset);
    trp_world_tick(box->world, NULL, 0);
    return trp_animator_float(box->world, orc, "속도");
}

// With a dead zone of 0.25, five eighths is half way.
static double in_input_map(sandbox *box, trp_asset asset) {
    trp_controls *controls = trp_controls_create(box->world, asset, NULL);
    trp_input inputs[TRP_MAX_PLAYERS];
    trp_controls_pad_axis(controls, 0, 0, 0.625f);
    trp_world_tick(box->world, inputs, trp_controls_take(controls, inputs));
    trp_controls_destroy(controls);
    return trp_axis(box->world, 0, "걷기") / 2;
}

static double in_record(sandbox *box, trp_asset asset) {
    return ((const Weapon *)trp_asset_data(box->world, asset, &weapon_kind))->damage;
}

static double in_model(sandbox *box, trp_asset asset) {
    const trp_model *model = trp_asset_data(box->world, asset, &trp_model_kind);
    const trp_part *second = &trp_list_items(box->world, &model->parts, trp_part)[1];
    assert_true(second->tinted);
    return second->glow;
}

static double in_sprite(sandbox *box, trp_asset asset) {
    const trp_sprite *sprite = trp_asset_data(box->world, asset, &trp_sprite_kind);
    assert_true(sprite->flat && sprite->width == 2 && sprite->pixels.count == 4);
    return sprite->pixels_per_metre;
}

static double in_sound(sandbox *box, trp_asset asset) {
    return ((const trp_sound *)trp_asset_data(box->world, asset, &trp_sound_kind))->volume;
}

static double in_particles(sandbox *box, trp_asset asset) {
    const trp_particles *burst = trp_asset_data(box->world, asset, &trp_particles_kind);
    return trp_list_items(box->world, &burst->emitters, trp_emitter)[1].drag;
}

// The one format with no number.
static double in_layers(sandbox *box, trp_asset asset) {
    (void)asset;
    assert_string_equal(trp_layer_name(box->world, (trp_layer){1}), "적");
    return 0.25;
}

static const format FORMATS[] = {
    {".prefab", "name: 좀비\nactive: True\ncomponents:\n  Monster:\n    damage: &a %s\n    speed: *a\n",
     "{'name': '좀비', 'active': true, 'components': {'Monster': {'speed': %s}}}", in_prefab},
    {".scene", "objects:\n  - &a\n    components:\n      Monster:\n        speed: %s\n  - {<<: *a, name: 좀비}\n",
     "{'objects': [{'name': '좀비', 'components': {'Monster': {'speed': %s}}}]}", in_scene},
    {".factory",
     "prefab: orc.prefab.yaml\nfields: {속도: Monster.speed}\nproducts:\n  a: &a\n    속도: %s\n  빠른 좀비: *a\n",
     "{'prefab': 'orc.prefab.yaml', 'fields': {'v': 'Monster.speed'}, 'products': {'빠른 좀비': {'v': %s}}}",
     in_factory},
    {".chart",
     "variables:\n  속도: %s\n  b: True\nstates:\n  대기: &a {enter: Monster.speed = 속도, from_code: True}\n  달리기: "
     "*a\n",
     "{'variables': {'v': %s}, 'states': {'대기': {'enter': ['Monster.speed = v'], 'on': null}}}", in_chart},
    {".animator",
     "parameters:\n  속도: %s\n  b: True\nclips: {대기: &a {seconds: 1e0, loop: True}, 잠: *a}\n"
     "chart: {states: {대기, 잠}}\n",
     "{'parameters': {'속도': %s, 'b': true}, 'chart': {'states': {'대기': {}}}}", in_animator},
    {".input", "dead_zone: %s\nactions: {뛰기: &a [Space]}\naxes: {걷기: {positive: left_stick_right, negative: *a}}\n",
     "{'dead_zone': %s, 'axes': {'걷기': {'positive': ['left_stick_right']}}}", in_input_map},
    {".weapon", "damage: %s\n", "{'damage': %s}", in_record},
    {".model", "parts:\n  - &a\n    tinted: True\n    glow: %s\n  - {<<: *a, name: 팔, shape: Cone}\n",
     "{'parts': [{}, {'name': '팔', 'tinted': true, 'glow': %s}]}", in_model},
    {".sprite", "pixels_per_metre: %s\nflat: True\npalette: {y: &a red, n: *a}\npixels: |\n  yn\n  .y\n",
     "{'pixels_per_metre': %s, 'flat': true, 'palette': {'y': '#f00'}, 'pixels': 'yy\\n.y'}", in_sprite},
    {".sound", "volume: %s\nlayers: [&a {pitch: 1e3}, *a]\n", "{'volume': %s, 'layers': [{'pitch': 1e3}]}", in_sound},
    {".particles", "emitters:\n  - &a\n    lands: True\n    drag: %s\n  - *a\n", "{'emitters': [{}, {'drag': %s}]}",
     in_particles},
    {".layers", "layers: &a [적]\nignores:\n  적: *a\n", "{'layers': ['적']}", in_layers},
};

// As Qt Creator saves it.
static const format SCXML = {
    "",
    "<?xml version='1.0' encoding='UTF-8'?>\n"
    "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:qt='http://www.qt.io/2015/02/scxml-ext'\n"
    "       version='1.0' binding='early' name='orc' qt:editorversion='9.0.2' initial='대기'>\n"
    "  <qt:editorinfo initialGeometry='0;-120;-20;-20;40;40'/> <!-- A comment. -->\n"
    "  <datamodel><data id='속도' expr='%s'/></datamodel>\n"
    "  <state id='대기'>\n"
    "    <qt:editorinfo scenegeometry='1;2;3;4' geometry='1;2;3;4'/>\n"
    "    <onentry><assign location='Monster.speed' expr='속도'/></onentry>\n"
    "    <transition event='go' target='대기'><qt:editorinfo localGeometry='0;1'/></transition>\n"
    "  </state>\n"
    "</scxml>\n",
    NULL, in_chart};

// Fills in the number, and replaces every `old` in the pattern. Good until the next call.
static char *written(const char *pattern, const char *number, char old, const char *replacement) {
    static char text[TEXT_BYTES];
    char filled[TEXT_BYTES];
    snprintf(filled, sizeof filled, pattern, number);
    char *end = text;
    for (const char *letter = filled; *letter; letter++) {
        end = *letter == old ? stpcpy(end, replacement) : stpcpy(end, (const char[]){*letter, '\0'});
    }
    return text;
}

static const char *named(const char *start, const format *kind, const char *extension) {
    static char name[TEXT_BYTES];
    snprintf(name, sizeof name, "%s%s%s", start, kind->suffix, extension);
    return name;
}

static void assert_reads(sandbox *box, const format *kind, const char *name, const char *text) {
    sandbox_renew(box);
    sandbox_write(box, "orc.prefab.yaml", "components: {Monster}");
    sandbox_write(box, "내 폴더/orc.prefab.yaml", "components: {Monster}");
    double number = kind->number_in(box, sandbox_load(box, name, text));
    if (number != 0.25 || box->reports[0]) {
        fail_msg("%s gives %g: %s\n%s", name, number, box->reports, text);
    }
}

static void assert_reads_in_every_form(sandbox *box, const format *kind, const char *extension) {
    char text[2 * TEXT_BYTES];
    const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < TRP_COUNT(line_ends); i++) {
        assert_reads(box, kind, named("a", kind, extension), written(kind->yaml, "0.25", '\n', line_ends[i]));
    }
    // With a byte-order mark, and no final newline.
    int length = snprintf(text, sizeof text, "\xEF\xBB\xBF%s", written(kind->yaml, "2.5e-1", '\n', "\n"));
    text[length - 1] = '\0';
    assert_reads(box, kind, named("a", kind, extension), text);

    char *name = (char *)named("내 폴더/큰 좀비", kind, extension);
    for (char *letter = name; *letter; letter++) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    assert_reads(box, kind, name, written(kind->yaml, "25E-2", '\n', "\n"));
}

SANDBOX_TEST(every_format_reads_the_same_however_it_is_saved) {
    for (const format *kind = FORMATS; kind < FORMATS + TRP_COUNT(FORMATS); kind++) {
        char text[2 * TEXT_BYTES];
        assert_reads_in_every_form(box, kind, ".yaml");
        snprintf(text, sizeof text, "# 설명\n---\n%s# The end.", written(kind->yaml, ".25 # A quarter.", '\n', "\n"));
        assert_reads(box, kind, named("a", kind, ".yml"), text);
        assert_reads(box, kind, named("a", kind, ".json"), written(kind->json, "0.25", '\'', "\""));
    }
    assert_reads_in_every_form(box, &SCXML, ".scxml");
}

// The locale is built here, since few machines have one with a decimal comma installed.
SANDBOX_TEST(a_locale_with_a_decimal_comma_changes_nothing) {
    sandbox_write(box, "comma.def",
                  "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    char command[256];
    snprintf(command, sizeof command, "cd '%s' && localedef -c -i ./comma.def ./comma 2>/dev/null", box->folder);
    if (system(command) == -1 || setenv("LOCPATH", box->folder, 1) != 0 || !setlocale(LC_NUMERIC, "comma")) {
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    every_format_reads_the_same_however_it_is_saved_body(box);

    trp_object object = sandbox_spawn(box, "b.prefab.yaml", "components: {Sample: {precise: 3.14159265358979323846}}");
    assert_true(trp_get(box->world, object, Sample)->precise == 3.14159265358979323846);
    const trp_mesh *mesh = trp_asset_data(
        box->world, sandbox_load(box, "a.obj", "v 0.25 0 0\nv 0 0 1\nv 1 0 1\nf 1 2 3\n"), &trp_mesh_kind);
    assert_true(mesh->triangles.vertices[mesh->triangles.indices[0]].x == 0.25f);

    char *schema = NULL;
    size_t size;
    FILE *out = open_memstream(&schema, &size);
    assert_true(trp_schema_print(box->world, "sound", out, NULL) && fclose(out) == 0);
    assert_contains(schema, "\"default\": 0.05");
    free(schema);
    setlocale(LC_NUMERIC, "C");
}

// The message must have the file, the line of `where` in the text, a column and the cause.
static void assert_refused(sandbox *box, const format *kind, const char *text, const char *where, const char *cause) {
    int line = 1;
    for (const char *letter = text; letter < where; letter++) {
        line += *letter == '\n';
    }
    char place[64];
    snprintf(place, sizeof place, "bad%s.yaml:%d:", kind->suffix, line);
    const char *message = sandbox_refusal(box, named("bad", kind, ".yaml"), text);
    assert_contains(message, place);
    assert_true(isdigit(strstr(message, place)[strlen(place)]));
    assert_contains(message, cause);
}

SANDBOX_TEST(every_format_names_the_place_and_cause_of_each_trap) {
    const char *const numbers[][2] = {{"1,5", "comma"}, {"!seen", "as a tag"}, {"#ff0000", "comment"}};
    sandbox_write(box, "orc.prefab.yaml", "components: {Monster}");
    for (const format *kind = FORMATS; kind < FORMATS + TRP_COUNT(FORMATS); kind++) {
        for (size_t i = 0; i < TRP_COUNT(numbers) && strstr(kind->yaml, "%s"); i++) {
            const char *text = written(kind->yaml, numbers[i][0], '\n', "\n");
            assert_refused(box, kind, text, strstr(text, numbers[i][0]), numbers[i][1]);
        }
        char text[2 * TEXT_BYTES];
        const char *sound = written(kind->yaml, "0.25", '\n', "\n");
        snprintf(text, sizeof text, "%s%.*s:\n", sound, (int)strcspn(sound, ":"), sound);
        assert_refused(box, kind, text, text + strlen(sound), "duplicate key");
        snprintf(text, sizeof text, "%smore:\n\tof: it\n", sound);
        assert_refused(box, kind, text, strchr(text, '\t'), "a tab cannot indent");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(every_format_reads_the_same_however_it_is_saved),
        IN_SANDBOX(a_locale_with_a_decimal_comma_changes_nothing),
        IN_SANDBOX(every_format_names_the_place_and_cause_of_each_trap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
