// The values that a spawn's caller gives to fields of the copy.
#include "base/fields.h"
#include "world/prefabs.h"

#include <string.h>

static const trpi_part *part_for(const trp_prefab *prefab, const trp_override *override) {
    trp_object node =
        override->path ? trp_prefab_find(prefab, trpi_node_handle(0), override->path) : trpi_node_handle(0);
    return node.index ? trpi_prefab_part(prefab, node.index - 1, override->type, 0) : NULL;
}

typedef struct stretch {
    const char *first, *end;
} stretch;

static bool is_not_a_list_within(void *context, const trp_field *field, void *value) {
    const stretch *bytes = context;
    return !field->list || (const char *)value < bytes->first || (const char *)value >= bytes->end;
}

bool trpi_overrides_check(const trp_prefab *prefab, const trp_override *overrides) {
    for (const trp_override *override = overrides; override->type; override++) {
        const trpi_part *part = part_for(prefab, override);
        if (!part || override->offset + (uint64_t) override->size > part->pool->size) {
            return trp_report(prefab->world, TRP_NO_OBJECT, TRP_ERROR_USAGE, "'%s' has no %s to override at '%s'",
                              prefab->name, override->type->name, override->path ? override->path : ".");
        }
        const char *first = (const char *)part->value + override->offset;
        if (part->pool->has_lists && !trpi_layout_visit(&part->pool->type->layout, part->value, is_not_a_list_within,
                                                        &(stretch){first, first + override->size})) {
            return trp_report(prefab->world, TRP_NO_OBJECT, TRP_ERROR_USAGE,
                              "a list in %s cannot be overridden; fill it after the spawn, in time for `start`",
                              override->type->name);
        }
    }
    return true;
}

void trpi_overrides_apply(const trp_prefab *prefab, const trp_override *overrides, const uint32_t *made) {
    for (const trp_override *override = overrides; override->type; override++) {
        const trpi_part *part = part_for(prefab, override);
        char *data = trpi_data_of(part->pool, trpi_first_on(part->pool, made[part->node]) - 1);
        memcpy(data + override->offset, override->value, override->size);
    }
}
