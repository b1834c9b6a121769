// A temporary asset folder and a world that loads from it, with components that have every kind of field.
#ifndef TESTS_FILES_SANDBOX_H
#define TESTS_FILES_SANDBOX_H

#include "support/test.h"
#include "troupe/troupe.h"

typedef struct Item {
    trp_name name;
    int32_t count;
    trp_object owner;
} Item;

typedef struct Weapon {
    float damage;
    trp_asset upgrade;
} Weapon;
extern const trp_asset_kind weapon_kind;

typedef enum Gait { WALK, RUN } Gait;

typedef struct Sample {
    bool flag;
    int8_t tiny;
    int32_t whole;
    uint64_t huge;
    float real, share, turn;
    double precise;
    Gait gait;
    trp_vec2 flat;
    trp_vec3 solid;
    trp_quat facing;
    trp_color color;
    trp_name word;
    char text[16];
    trp_layer layer;
    trp_layers prey;
    trp_cooldown bite;
    Item slots[3];
    trp_list items;
    trp_list numbers;
    int32_t secret;
    trp_object target, victim;
    trp_asset anything, bullet, weapon;
} Sample;
TRP_DECLARE_COMPONENT(Sample);

typedef struct Monster {
    float damage, speed;
} Monster;
TRP_DECLARE_COMPONENT(Monster);

typedef struct Orc {
    Monster monster;
    float rage;
} Orc;
TRP_DECLARE_COMPONENT(Orc);

// An object may have several.
typedef struct Horn {
    float length, width;
} Horn;
TRP_DECLARE_COMPONENT(Horn);

// Needs a Monster.
typedef struct Rider {
    float skill;
} Rider;
TRP_DECLARE_COMPONENT(Rider);

typedef struct sandbox {
    char folder[64];
    trp_world *world;
    test_heap heap;
    trp_error error;
    char reports[4096]; // All of them, a line each.
} sandbox;

#define SANDBOX_TEST(name)                                                                                             \
    static void name##_body(sandbox *box);                                                                             \
    static void name(void **state) {                                                                                   \
        name##_body(*state);                                                                                           \
    }                                                                                                                  \
    static void name##_body(sandbox *box)
#define IN_SANDBOX(name) cmocka_unit_test_setup_teardown(name, sandbox_open, sandbox_close)

int sandbox_open(void **state);
int sandbox_close(void **state);

// Replaces the world with a fresh one, after checking that the old one freed everything.
void sandbox_renew(sandbox *box);
trp_reporter sandbox_reporter(sandbox *box);

// Makes the file's folders too.
void sandbox_write(const sandbox *box, const char *name, const char *text);
void sandbox_write_bytes(const sandbox *box, const char *name, const void *bytes, size_t size);

// Each writes the file first, unless `text` is NULL, and asserts that it loads.
trp_asset sandbox_load(sandbox *box, const char *name, const char *text);
trp_object sandbox_spawn(sandbox *box, const char *name, const char *text);

// Asserts that the file does not load and changes no asset. Returns the message.
const char *sandbox_refusal(sandbox *box, const char *name, const char *text);

// Runs the program in the sandbox. Leaves what it printed in `reports`, and returns its exit status.
int sandbox_troupe(sandbox *box, const char *arguments);

#endif
