// Models, sounds and particles as files, and the cues that play them.
#include "sandbox.h"

#include <math.h>

static float samples[TRP_SAMPLE_RATE];

static uint32_t synthesize(sandbox *box, const char *recipe) {
    sandbox_renew(box);
    trp_asset sound = sandbox_load(box, "test.sound.yaml", recipe);
    return trp_sound_synthesize(box->world, trp_asset_data(box->world, sound, &trp_sound_kind), samples,
                                TRP_SAMPLE_RATE);
}

// Each is over a tenth of a second.
enum { SPAN = TRP_SAMPLE_RATE / 10 };

static double hertz_at(double seconds) {
    const float *span = &samples[(uint32_t)(seconds * TRP_SAMPLE_RATE)];
    uint32_t rises = 0;
    for (uint32_t i = 1; i < SPAN; i++) {
        rises += span[i - 1] < 0 && span[i] >= 0;
    }
    return rises * 10.0;
}

static double loudness_at(double seconds) {
    const float *span = &samples[(uint32_t)(seconds * TRP_SAMPLE_RATE)];
    double sum = 0;
    for (uint32_t i = 0; i < SPAN; i++) {
        sum += span[i] * span[i];
    }
    return sqrt(sum / SPAN);
}

SANDBOX_TEST(each_wave_has_its_pitch_and_its_loudness) {
    const char *const recipes[] = {
        "layers: [{wave: sine, pitch: 300, volume: 0.5, hold: 0.5}]",
        "layers: [{wave: triangle, pitch: 300, volume: 0.5, hold: 0.5}]",
        "layers: [{wave: square, pitch: 300, volume: 0.5, hold: 0.5}]",
        "layers: [{wave: saw, pitch: 300, volume: 0.5, hold: 0.5}]",
    };
    const double loudnesses[] = {0.354, 0.289, 0.5, 0.289};
    for (uint32_t i = 0; i < TRP_COUNT(recipes); i++) {
        synthesize(box, recipes[i]);
        assert_near(hertz_at(0.1), 300, 10);
        assert_near(loudness_at(0.1), loudnesses[i], 0.01);
    }
}

SANDBOX_TEST(a_layer_waits_slides_and_dies_away) {
    uint32_t count = synthesize(box, "layers: [{delay: 0.2, attack: 0, decay: 0.8, pitch: 1600, end_pitch: 100}]");
    assert_int_equal(count, TRP_SAMPLE_RATE);
    assert_near(loudness_at(0.1), 0, 0);
    assert_near(hertz_at(0.55), 400, 15);
    assert_true(loudness_at(0.2) > 4 * loudness_at(0.6));
    assert_near(samples[count - 1], 0, 1e-6);
}

SANDBOX_TEST(filters_fall_by_twelve_decibels_an_octave) {
    synthesize(box, "layers: [{pitch: 2000, low_pass: 500, hold: 0.5}]");
    assert_near(loudness_at(0.1), 0.707 / 16, 0.003);
    synthesize(box, "layers: [{pitch: 500, high_pass: 2000, hold: 0.5}]");
    assert_near(loudness_at(0.1), 0.707 / 16, 0.003);
}

SANDBOX_TEST(the_wildest_recipe_stays_in_range) {
    uint32_t count =
        synthesize(box, "layers:\n"
                        "- {wave: noise, volume: 10, drive: 100, low_pass: 20000, end_low_pass: 1, resonance: 1}\n"
                        "- {wave: square, volume: 10, pitch: 20000, vibrato: 24, high_pass: 20000}\n"
                        "- {wave: saw, pitch: 0, attack: 0, hold: 0.1, decay: 0}\n");
    assert_true(loudness_at(0) > 0.5);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(trp_abs(samples[i]) <= 1);
    }
}

SANDBOX_TEST(art_that_makes_no_sense_is_refused) {
    assert_contains(sandbox_refusal(box, "a.model.yaml", "parts: [{name: body}, {parent: bdy}]"),
                    "no part before it has that name; did you mean 'body'?");
    assert_contains(sandbox_refusal(box, "a.model.yaml", "parts: [{name: arm}, {name: arm}]"),
                    "two parts are named 'arm'");
    assert_contains(sandbox_refusal(box, "a.model.yaml", "parts: [{shape: cylindre}]"), "a.model.yaml:1:17");
    assert_contains(sandbox_refusal(box, "a.sprite.yaml", "columns: 2"), "needs an image");
    assert_contains(sandbox_refusal(box, "a.sound.yaml", "{layers: [{}], recording: a.wav}"), "not both");
    assert_contains(sandbox_refusal(box, "a.wav", ""), "a.wav: the file is empty");
}

SANDBOX_TEST(a_sprite_holds_its_pixels_as_letters_in_frames) {
    const char *const ways[] = {
        "palette: {r: red, b: '#0000ff80'}\npixels: |\n  r. .b bb\n\n  .. .. .r\n",
        "pixels: |-\r\n\r\n  r.  .b\tbb \r\n\r\n\r\n   .. .. .r\r\npalette: {r: red, b: '#0000ff80'}",
    };
    for (size_t i = 0; i < TRP_COUNT(ways); i++) {
        trp_asset asset = sandbox_load(box, i ? "b.sprite.yaml" : "a.sprite.yaml", ways[i]);
        const trp_sprite *sprite = trp_asset_data(box->world, asset, &trp_sprite_kind);
        assert_true(sprite->columns == 3 && sprite->rows == 2 && sprite->width == 6 && sprite->pixels.count == 12);
        const trp_color expected[12] = {{255, 0, 0, 255},
                                        [3] = {0, 0, 255, 128},
                                        [4] = {0, 0, 255, 128},
                                        [5] = {0, 0, 255, 128},
                                        [11] = {255, 0, 0, 255}};
        assert_memory_equal(trp_list_read(box->world, &sprite->pixels), expected, sizeof expected);
    }
}

SANDBOX_TEST(pixels_that_make_no_picture_are_refused_with_their_line) {
    const char *const faults[][2] = {
        {"pixels: |\n  ..\n  .x\n", "a.sprite.yaml:3:1: the palette has no 'x'"},
        {"pixels: |\n  ..\n  ...\n", ":3:1: the number of letters across a frame is 3 here, but 2 at first"},
        {"pixels: |\n  . .\n  .\n", "frames side by side is 1 here, but 2"},
        {"pixels: |\n  .\n\n  .\n  .", "lines in a frame is 2 here, but 1"},
        {"pixels: ' '", "needs an image"},
        {"{pixels: ., columns: 2}", "leave those out"},
        {"{pixels: ., palette: {ab: red}}", "one ASCII letter"},
        {"{pixels: ., palete: {}}", "did you mean 'palette'?"},
    };
    for (size_t i = 0; i < TRP_COUNT(faults); i++) {
        assert_contains(sandbox_refusal(box, "a.sprite.yaml", faults[i][0]), faults[i][1]);
    }
}

SANDBOX_TEST(effects_are_cues_that_leave_the_state_alone) {
    trp_world *world = box->world;
    trp_asset sound = sandbox_load(box, "a.sound.yaml", "layers: [{}]");
    trp_asset burst = sandbox_load(box, "a.particles.yaml", "emitters: [{}]");
    trp_object source = sandbox_spawn(box, "a.prefab.yaml", "position: [1, 2, 3]");
    uint64_t hash = trp_world_hash(world);
    trp_play_sound(world, source, TRP_NO_ASSET);
    trp_play_sound(world, source, sound);
    trp_play_particles(world, source, burst, (trp_vec3){0, 5, 0}, TRP_UP);
    assert_int_equal(trp_world_hash(world), hash);

    uint64_t cursor = 0;
    trp_cue cue;
    assert_true(trp_cue_next(world, &cursor, &cue) && cue.type == &trp_sound_played);
    assert_true(trp_cue_next(world, &cursor, &cue) && cue.type == &trp_particles_played);
    assert_string_equal(box->reports, "");

    trp_play_sound(world, source, burst);
    assert_contains(box->reports, "'a.particles.yaml' is a burst of particles, not a sound");
    trp_play_tracer(world, source, TRP_UP, (trp_vec3){NAN, 0, 0}, (trp_color){0});
    assert_contains(box->reports, "a tracer that is given NaN");
    assert_false(trp_cue_next(world, &cursor, &cue));
    trp_add_with(world, source, trp_visual, .model = sound);
    assert_contains(box->reports, "names the sound 'a.sound.yaml', which cannot be drawn");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(each_wave_has_its_pitch_and_its_loudness),
        IN_SANDBOX(a_layer_waits_slides_and_dies_away),
        IN_SANDBOX(filters_fall_by_twelve_decibels_an_octave),
        IN_SANDBOX(the_wildest_recipe_stays_in_range),
        IN_SANDBOX(art_that_makes_no_sense_is_refused),
        IN_SANDBOX(effects_are_cues_that_leave_the_state_alone),
        IN_SANDBOX(a_sprite_holds_its_pixels_as_letters_in_frames),
        IN_SANDBOX(pixels_that_make_no_picture_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
