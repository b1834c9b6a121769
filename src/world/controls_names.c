// What controls are called. Keys follow the keyboard page of the USB HID Usage Tables, and pads SDL's numbering.
#include "base/suggest.h"
#include "base/text.h"
#include "world/controls.h"

// clang-format off
static const char *const NAMES[TRPI_CONTROLS] = {
    [0x04] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    [0x1E] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [0x28] = "enter", "escape", "backspace", "tab", "space", "minus", "equals", "left_bracket", "right_bracket",
    "backslash",
    [0x33] = "semicolon", "apostrophe", "grave", "comma", "period", "slash", "caps_lock",
    [0x3A] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [0x46] = "print_screen", "scroll_lock", "pause", "insert", "home", "page_up", "delete", "end", "page_down",
    [0x4F] = "right", "left", "down", "up",
    [0x53] = "num_lock", "keypad_divide", "keypad_multiply", "keypad_minus", "keypad_plus", "keypad_enter",
    [0x59] = "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7", "keypad_8",
    "keypad_9", "keypad_0", "keypad_period",
    [0xE0] = "left_ctrl", "left_shift", "left_alt", "left_super", "right_ctrl", "right_shift", "right_alt",
    "right_super",

    [TRPI_FIRST_MOUSE_BUTTON] = "mouse_left", "mouse_middle", "mouse_right", "mouse_back", "mouse_forward",
    [TRPI_WHEEL_UP] = "wheel_up", "wheel_down",

    [TRPI_FIRST_PAD_BUTTON] = "pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_guide", "pad_start",
    "left_stick_press", "right_stick_press", "left_shoulder", "right_shoulder",
    "pad_up", "pad_down", "pad_left", "pad_right",
    [TRPI_FIRST_HALF_AXIS] = "left_stick_left", "left_stick_right", "left_stick_up", "left_stick_down",
    "right_stick_left", "right_stick_right", "right_stick_up", "right_stick_down",
    NULL, "left_trigger", NULL, "right_trigger",
};
// clang-format on

const char *trpi_control_name(uint32_t control) {
    return NAMES[control];
}

bool trpi_control_find(const char *name, uint32_t *control, trp_error *error) {
    for (uint32_t i = 0; i < TRPI_CONTROLS; i++) {
        if (NAMES[i] && trpi_same_word(name, NAMES[i])) {
            *control = i;
            return true;
        }
    }
    trpi_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < TRPI_CONTROLS; i++) {
        if (NAMES[i]) {
            trpi_suggestion_offer(&suggestion, NAMES[i]);
        }
    }
    return trp_fail(error, TRP_ERROR_INPUT, "no key, button or stick is named '%s'; the nearest is '%s'", name,
                    suggestion.nearest);
}

bool trp_control_check(const char *name, trp_error *error) {
    uint32_t control;
    return trpi_control_find(name ? name : "", &control, error);
}
