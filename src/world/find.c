// Finding objects by name, path and tag.
#include "world/objects.h"

#include <string.h>

trp_object trp_next_object(const trp_world *world, trp_object previous) {
    for (uint64_t index = previous.index + UINT64_C(1); index < world->generations.count; index++) {
        trp_object object = trpi_handle_of(world, (uint32_t)index);
        if (trpi_alive(world, object)) {
            return object;
        }
    }
    return TRP_NO_OBJECT;
}

bool trpi_path_next(const char **path, trp_name *name, bool *up) {
    size_t length;
    const char *start;
    do {
        start = *path + strspn(*path, "/");
        length = strcspn(start, "/");
        *path = start + length;
    } while (length == 1 && *start == '.');
    *name = trp_name_of_span(start, length);
    *up = length == 2 && start[0] == '.' && start[1] == '.';
    return length > 0;
}

uint32_t trpi_child_named(const trp_world *world, uint32_t index, trp_name name) {
    uint32_t child = trpi_node_of(world, index)->first_child;
    while (child &&
           (trpi_details_of(world, child)->name.id != name.id || (trpi_node_of(world, child)->flags & TRPI_DOOMED))) {
        child = trpi_node_of(world, child)->siblings.next;
    }
    return child;
}

trp_object trp_find_child(const trp_world *world, trp_object object, const char *path) {
    uint32_t index = trpi_alive(world, object) && path ? object.index : 0;
    trp_name name;
    bool up;
    while (index && trpi_path_next(&path, &name, &up)) {
        index = up ? trpi_node_of(world, index)->parent : trpi_child_named(world, index, name);
    }
    return trpi_handle_of(world, index);
}

trp_object trp_find(const trp_world *world, const char *path) {
    trp_name first;
    bool up;
    bool from_root = path && *path == '/';
    if (!path || !trpi_path_next(&path, &first, &up)) {
        return TRP_NO_OBJECT;
    }
    for (uint32_t index = 1; index < world->details.count; index++) {
        if (trpi_details_of(world, index)->name.id == first.id && !(from_root && trpi_node_of(world, index)->parent)) {
            trp_object found = trp_find_child(world, trpi_handle_of(world, index), path);
            if (found.index) {
                return found;
            }
        }
    }
    return TRP_NO_OBJECT;
}

static uint32_t next_tagged(const trp_world *world, trp_name tag, uint32_t previous) {
    for (uint32_t index = previous + 1; index < world->details.count; index++) {
        if (trpi_details_of(world, index)->tag.id == tag.id && trpi_alive(world, trpi_handle_of(world, index))) {
            return index;
        }
    }
    return 0;
}

trp_object trp_find_tagged(const trp_world *world, const char *tag) {
    return trpi_handle_of(world, next_tagged(world, trp_name_of(tag), 0));
}

uint32_t trp_find_all_tagged(const trp_world *world, const char *tag, trp_object *found, uint32_t capacity) {
    trp_name wanted = trp_name_of(tag);
    uint32_t count = 0;
    for (uint32_t index = next_tagged(world, wanted, 0); index; index = next_tagged(world, wanted, index)) {
        if (count < capacity) {
            found[count] = trpi_handle_of(world, index);
        }
        count++;
    }
    return count;
}
