// Two peers, each with a world of its own, and a make-believe network between them that delays, reorders and loses
// packets. A real game would put a Packet in a UDP datagram.
#ifndef TOWERS_LINK_H
#define TOWERS_LINK_H

#include "rules.h"

enum { INPUTS_IN_A_PACKET = 32, MOST_PACKETS_ON_THE_WAY = 64 };

// A sender's oldest input that has not been acknowledged. Each frame sends it again, so no loss needs noticing.
typedef struct Packet {
    uint64_t acknowledged; // The sender has all the receiver's input up to this tick.
    uint64_t first_tick;
    uint32_t count;
    trp_input inputs[INPUTS_IN_A_PACKET];
} Packet;

typedef struct Peer {
    trp_world *world;
    trp_netplay *netplay;
    trp_input pending;     // Commands wait here for the next tick that runs.
    uint64_t acknowledged; // The other side has all of this one's input up to this tick.

    Packet arriving[MOST_PACKETS_ON_THE_WAY];
    uint64_t arrival_frames[MOST_PACKETS_ON_THE_WAY]; // 0 for a free place.
} Peer;

typedef struct Link {
    Peer peers[PLAYERS];
    uint32_t shortest_delay, longest_delay; // In frames.
    float loss;                             // The share of packets that never arrive.
    trp_random chance;
    uint64_t frame;
} Link;

// Makes both worlds. The delays, the loss and the chance are yours to set first.
bool link_open(Link *link, trp_error *error);
void link_close(Link *link);

// One sixtieth of a second for both peers. Neither runs past `last_tick`.
bool link_frame(Link *link, uint64_t last_tick, trp_error *error);

#endif
