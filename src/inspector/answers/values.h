// Values as JSON, spelt as files spell them.
#ifndef TRPI_INSPECTOR_ANSWERS_VALUES_H
#define TRPI_INSPECTOR_ANSWERS_VALUES_H

#include "troupe/object.h"

#include <jansson.h>

// Each reads a key of a JSON object, and gives zero or "" for one that is missing or of another type.
double trpi_number_at(const json_t *object, const char *key);
uint32_t trpi_count_at(const json_t *object, const char *key);
const char *trpi_text_at(const json_t *object, const char *key);

json_t *trpi_text_json(const char *text);

// Infinities and NaN are text.
json_t *trpi_number_json(double number);

// A handle is the text "index.generation". None is null.
json_t *trpi_handle_json(trp_object object);
trp_object trpi_handle_from(const char *text);

// An object's handle and name, or null.
json_t *trpi_link_json(const trp_world *world, trp_object object);

// How to spell the values that can go more than one way.
typedef struct trpi_spelling {
    const trp_world *world;
    json_t *(*object)(const struct trpi_spelling *spelling, trp_object object); // NULL for trpi_link_json.
    bool for_a_file;                                                            // Leaves out what only code may set.
    uint32_t most_items;                                                        // Of a list. 0 for all.
} trpi_spelling;

// One value of a field, and a whole member, which may be an array or a list.
json_t *trpi_value_json(const trpi_spelling *spelling, const trp_field *field, const void *value);
json_t *trpi_member_json(const trpi_spelling *spelling, const trp_field *field, const void *member);

json_t *trpi_struct_json(const trpi_spelling *spelling, const trp_layout *layout, const void *value);

// The items of an array or a list.
const char *trpi_member_items(const trp_world *world, const trp_field *field, const void *member, uint32_t *count);

#endif
