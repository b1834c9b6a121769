#include "nav.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS_OF_A_FLOAT = 9 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

bool nav_trips_add(nav_trips *trips, nav_trip trip, trp_error *error) {
    if (trips->count == trips->capacity) {
        uint32_t capacity = 2 * trips->capacity + 1;
        nav_trip *items = realloc(trips->items, capacity * sizeof *items);
        if (!items) {
            return trp_fail(error, TRP_ERROR_MEMORY, "out of memory at line %u", trip.line);
        }
        trips->items = items;
        trips->capacity = capacity;
    }
    trips->items[trips->count++] = trip;
    return true;
}

static bool read_line(nav_trips *trips, char *text, const char *path, uint32_t line, trp_error *error) {
    text += strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    text[strcspn(text, "#\n")] = '\0';
    float values[6];
    if (read_numbers(text, values, 0)) {
        return true;
    }
    if (!read_numbers(text, values, TRP_COUNT(values))) {
        return trp_fail(error, TRP_ERROR_INPUT, "%s:%u: expected six finite numbers, x y z x y z, but found '%.*s'",
                        path, line, (int)strcspn(text, "\r"), text);
    }
    nav_trip trip = {{values[0], values[1], values[2]}, {values[3], values[4], values[5]}, line};
    return nav_trips_add(trips, trip, error);
}

bool nav_trips_read(nav_trips *trips, const char *path, trp_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    if (!file) {
        return trp_fail(error, TRP_ERROR_SYSTEM, "cannot open %s: %s", path, strerror(errno));
    }
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length;
    bool read = true;
    for (uint32_t line = 1; read && (length = getline(&text, &capacity, file)) >= 0; line++) {
        read = strlen(text) == (size_t)length
                   ? read_line(trips, text, path, line, error)
                   : trp_fail(error, TRP_ERROR_INPUT, "%s:%u: this is not UTF-8 text", path, line);
    }
    read = read && (!ferror(file) || trp_fail(error, TRP_ERROR_SYSTEM, "cannot read %s: %s", path, strerror(errno)));
    free(text);
    fclose(file);
    return read && (trips->count > 0 || trp_fail(error, TRP_ERROR_INPUT, "%s: it has no line of six numbers", path));
}

trp_threads *nav_threads(uint32_t count, trp_error *error) {
    count = count > 0 ? count : trp_processor_count();
    return trp_threads_create(NULL, count < TRP_MAX_WORKERS ? count : TRP_MAX_WORKERS, error);
}

json_t *nav_json_point(trp_vec3 point) {
    return json_pack("[fff]", point.x, point.y, point.z);
}

bool nav_json_print(json_t *value, trp_error *error) {
    if (!value) {
        return trp_fail(error, TRP_ERROR_MEMORY, "out of memory for the result");
    }
    json_dumpf(value, stdout, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS_OF_A_FLOAT));
    putchar('\n');
    json_decref(value);
    return true;
}
