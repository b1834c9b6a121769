// What a type inherits.
#include "troupe/component.h"

#include <string.h>

bool trp_type_is(const trp_type *type, const trp_type *base) {
    while (type && type != base) {
        type = type->extends;
    }
    return type != NULL;
}

static trp_function *function_at(const void *table, size_t offset) {
    trp_function *function;
    memcpy((void *)&function, (const char *)table + offset, sizeof function);
    return function;
}

trp_function *trp_type_method(const trp_type *type, size_t offset) {
    for (; type; type = type->extends) {
        if (offset < type->methods.size && function_at(type->methods.table, offset)) {
            return function_at(type->methods.table, offset);
        }
    }
    return NULL;
}

trp_function *trp_type_callback(const trp_type *type, size_t offset) {
    while (type && !function_at(type, offset)) {
        type = type->extends;
    }
    return type ? function_at(type, offset) : NULL;
}
