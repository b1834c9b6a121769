// Tracks that move real objects. Each is an offset from the pose that its object had when such tracks began to play.
#include "components/animator/animator.h"
#include "troupe/list.h"

#include <string.h>

static bool note_rests(const trpi_player *player) {
    const trpi_targets *targets = &player->animation->targets[TRPI_OBJECTS];
    trp_list *list = &player->animator->rests;
    trpi_rest *rests = trp_list_splice(player->world, list, sizeof *rests, 0, list->count, targets->count);
    for (uint32_t i = 0; rests && i < targets->count; i++) {
        const char *path = trp_name_text(player->world, targets->names[i]);
        trp_object object =
            strcmp(path, ".") == 0 ? player->object : trp_find_child(player->world, player->object, path);
        rests[i] = (trpi_rest){object, trp_local_pose(player->world, object)};
        if (!trp_alive(player->world, object)) {
            trp_report(player->world, player->object, TRP_ERROR_INPUT, "'%s' moves '%s', which this object lacks",
                       trp_asset_name(player->world, player->animation->asset), path);
        }
    }
    return rests != NULL;
}

// Only what some clip has keys for is written, so that game code can move an object that a clip turns.
static void write_pose(const trpi_player *player, uint32_t target, const trpi_rest *rest, trp_pose offset) {
    if (!trp_alive(player->world, rest->object)) {
        return;
    }
    trp_pose pose = trp_local_pose(player->world, rest->object);
    uint32_t channels = player->animation->object_channels[target];
    if (channels & TRPI_POSITION) {
        pose.position = trp_vec3_add(rest->pose.position, offset.position);
    }
    if (channels & TRPI_ROTATION) {
        pose.rotation = trp_quat_mul(rest->pose.rotation, offset.rotation);
    }
    if (channels & TRPI_SCALE) {
        pose.scale = trp_vec3_mul(rest->pose.scale, offset.scale);
    }
    trp_set_local_pose(player->world, rest->object, pose);
}

static void write_poses(const trpi_player *player, const trpi_mix *mix) {
    const trp_list *list = &player->animator->rests;
    const trpi_rest *rests = trp_list_items(player->world, list, trpi_rest);
    for (uint32_t i = 0; i < list->count && i < player->animation->targets[TRPI_OBJECTS].count; i++) {
        write_pose(player, i, &rests[i], trpi_mix_offset(mix, TRPI_OBJECTS, i));
    }
}

void trpi_release_objects(const trpi_player *player) {
    write_poses(player, &(trpi_mix){.weight = 1});
    trp_list_clear(player->world, &player->animator->rests);
}

bool trpi_move_objects(const trpi_player *player) {
    trpi_mix mix = trpi_mix_at(player, (double)trp_now(player->world) / TRP_SECOND);
    if (!(mix.now && mix.now->moves_objects) && !(mix.before && mix.before->moves_objects)) {
        trpi_release_objects(player);
        return false;
    }
    if (player->animator->rests.count > 0 || note_rests(player)) {
        write_poses(player, &mix);
    }
    return !mix.now || mix.weight < 1 || mix.now->loop || mix.now_seconds < mix.now->seconds;
}
