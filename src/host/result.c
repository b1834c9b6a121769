// What a run prints at its end.
#include "base/fields.h"
#include "host/run.h"

#include <inttypes.h>
#include <jansson.h>

enum { SIGNIFICANT_DIGITS = 6 };

static json_t *figure_as_json(const trp_field *field, const void *value) {
    switch (field->kind) {
    case TRP_KIND_BOOL: return json_boolean(*(const bool *)value);
    case TRP_KIND_FLOAT: return json_real(trp_field_get_number(field, value));
    case TRP_KIND_INT:
    case TRP_KIND_UNSIGNED: return json_integer((json_int_t)trp_field_get_number(field, value));
    case TRP_KIND_TEXT: return json_string(value);
    default: return json_null();
    }
}

static json_t *game_figures(const trp_session *session) {
    const trp_game *game = session->game;
    json_t *figures = json_object();
    if (game->figures && game->count) {
        trpi_any_struct values;
        trp_layout_reset(game->figures, &values);
        game->count(session->world, &values);
        for (const trp_field *field = trpi_fields(game->figures); field->name; field++) {
            // JSON has no NaN or infinity.
            json_t *figure = figure_as_json(field, (const char *)&values + field->offset);
            json_object_set_new(figures, field->name, figure ? figure : json_null());
        }
    }
    return figures;
}

static void print_for_people(json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (json_is_object(value)) {
            print_for_people(value);
            continue;
        }
        printf("%-9s ", key);
        if (json_is_string(value)) {
            fputs(json_string_value(value), stdout);
        } else {
            json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
        }
        putchar('\n');
    }
}

bool trpi_run_print_result(const trpi_run *run, trp_error *error) {
    const trp_world *world = run->session->world;
    trp_counters counters = trp_world_counters(world);
    char hash[sizeof "0123456789abcdef"];
    snprintf(hash, sizeof hash, "%016" PRIx64, trp_world_hash(world));
    double tick_ms = run->ticks_timed > 0 ? 1000 * run->tick_seconds / (double)run->ticks_timed : 0;
    json_t *result =
        json_pack("{s:I, s:s, s:I, s:f, s:I, s:I, s:o}", "tick", (json_int_t)trp_tick_count(world), "hash", hash,
                  "objects", (json_int_t)counters.objects, "tick_ms", tick_ms, "bytes", (json_int_t)counters.bytes,
                  "reports", (json_int_t)counters.reports, "game", game_figures(run->session));
    if (!result) {
        return trp_fail(error, TRP_ERROR_MEMORY, "out of memory for the result");
    }
    if (run->settings.json) {
        json_dumpf(result, stdout, JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
        putchar('\n');
    } else {
        print_for_people(result);
    }
    json_decref(result);
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           trp_fail(error, TRP_ERROR_SYSTEM, "cannot write to standard output");
}
