#include "troupe/edit.h"

#include <string.h>

TRP_STRUCT(trp_object_values,
    .defaults = &(const trp_object_values){.active = true, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
    .fields = TRP_FIELDS(TRP_FIELD(trp_object_values, name), TRP_FIELD(trp_object_values, tag),
                         TRP_FIELD(trp_object_values, layer), TRP_FIELD(trp_object_values, active),
                         TRP_FIELD(trp_object_values, position), TRP_FIELD(trp_object_values, rotation),
                         TRP_FIELD(trp_object_values, scale)));

trp_object_values trp_object_values_of(const trp_world *world, trp_object object) {
    trp_pose pose = trp_local_pose(world, object);
    return (trp_object_values){trp_name_of(trp_object_name(world, object)),
                               trp_tag(world, object),
                               trp_object_layer(world, object),
                               trp_active_itself(world, object),
                               pose.position,
                               pose.rotation,
                               pose.scale};
}

bool trp_set_object_values(trp_world *world, trp_object object, const trp_object_values *values) {
    trp_object_values now = trp_object_values_of(world, object);
    trp_pose pose_now = trp_local_pose(world, object);
    trp_pose pose = {values->position, values->rotation, values->scale};
    return (values->name.id == now.name.id || trp_set_name(world, object, trp_name_text(world, values->name))) &&
           (values->tag.id == now.tag.id || trp_set_tag(world, object, trp_name_text(world, values->tag))) &&
           (values->layer.index == now.layer.index || trp_set_layer(world, object, values->layer)) &&
           (memcmp(&pose, &pose_now, sizeof pose) == 0 || trp_set_local_pose(world, object, pose)) &&
           (values->active == now.active || trp_set_active(world, object, values->active));
}
