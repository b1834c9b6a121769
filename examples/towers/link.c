#include "link.h"

// Enough for a round trip of a third of a second before the game has to wait.
enum { PREDICTION_TICKS = 20 };

bool link_open(Link *link, trp_error *error) {
    for (Peer *peer = link->peers; peer < link->peers + PLAYERS; peer++) {
        peer->world = match_create(error);
        peer->netplay = peer->world
                            ? trp_netplay_create(peer->world, &(trp_netplay_options){PLAYERS, PREDICTION_TICKS}, error)
                            : NULL;
        if (!peer->netplay) {
            return false;
        }
    }
    return trp_world_fingerprint(link->peers[0].world) == trp_world_fingerprint(link->peers[1].world) ||
           trp_fail(error, TRP_ERROR_INPUT, "the players have different versions of the game");
}

void link_close(Link *link) {
    for (Peer *peer = link->peers; peer < link->peers + PLAYERS; peer++) {
        trp_netplay_destroy(peer->netplay);
        trp_world_destroy(peer->world);
    }
}

static void post(Link *link, Peer *to, const Packet *packet) {
    uint32_t place = link->frame % MOST_PACKETS_ON_THE_WAY;
    int32_t delay = trp_random_int(&link->chance, (int32_t)link->shortest_delay, (int32_t)link->longest_delay);
    if (!trp_random_chance(&link->chance, link->loss)) {
        to->arriving[place] = *packet;
        to->arrival_frames[place] = link->frame + (uint64_t)delay;
    }
}

static void send_input(Link *link, uint32_t player) {
    const Peer *peer = &link->peers[player];
    Packet packet = {trp_netplay_received_until(peer->netplay, 1 - player), peer->acknowledged + 1};
    for (const trp_input *input;
         packet.count < INPUTS_IN_A_PACKET &&
         (input = trp_netplay_input(peer->netplay, player, packet.first_tick + packet.count));) {
        packet.inputs[packet.count++] = *input;
    }
    post(link, &link->peers[1 - player], &packet);
}

static bool receive_input(Link *link, uint32_t player, trp_error *error) {
    Peer *peer = &link->peers[player];
    for (uint32_t place = 0; place < MOST_PACKETS_ON_THE_WAY; place++) {
        const Packet *packet = &peer->arriving[place];
        if (peer->arrival_frames[place] == 0 || peer->arrival_frames[place] > link->frame) {
            continue;
        }
        peer->arrival_frames[place] = 0;
        peer->acknowledged = packet->acknowledged > peer->acknowledged ? packet->acknowledged : peer->acknowledged;
        for (uint32_t i = 0; i < packet->count; i++) {
            if (!trp_netplay_receive(peer->netplay, 1 - player, packet->first_tick + i, &packet->inputs[i], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool run_tick(Peer *peer, uint32_t player, uint64_t last_tick, trp_error *error) {
    uint64_t next = trp_tick_count(peer->world) + 1;
    if (next > last_tick || !trp_netplay_can_advance(peer->netplay)) {
        return trp_netplay_correct(peer->netplay, error);
    }
    bool given = trp_netplay_receive(peer->netplay, player, next, &peer->pending, error);
    peer->pending = (trp_input){0};
    return given && trp_netplay_advance(peer->netplay, error);
}

bool link_frame(Link *link, uint64_t last_tick, trp_error *error) {
    link->frame++;
    for (uint32_t player = 0; player < PLAYERS; player++) {
        if (!receive_input(link, player, error) || !run_tick(&link->peers[player], player, last_tick, error)) {
            return false;
        }
        send_input(link, player);
    }
    return true;
}
