// The surface that queries see: a copy of the base with the obstacles cut out, its parts and its links.
#ifndef TRPI_NAV_MESH_LIVE_H
#define TRPI_NAV_MESH_LIVE_H

#include "nav/mesh/cutter.h"
#include "nav/mesh/fan.h"
#include "nav/path/atlas.h"

enum { TRPI_EDGE_BLOCK_SIZES = 64 };

// Set in the track of an edge whose start is no vertex of the cut, but was put in to meet a neighbour's.
#define TRPI_BORROWED (UINT32_C(1) << 31)

// An entry in the list of obstacles over one uncarved polygon, which is in order of obstacle.
typedef struct trpi_navcover {
    uint32_t obstacle;
    uint32_t next;
} trpi_navcover;

typedef struct trpi_navwhole {
    uint32_t first_cover;
    uint32_t track_count;
    bool recut; // Both are set only during a change.
    bool resewn;
} trpi_navwhole;

// A stretch of a track, as seen from the pieces across it.
typedef struct trpi_navstitch {
    trpi_xz from, to;
    trpi_spoke spoke;
    uint32_t next;
} trpi_navstitch;

// A front of the flood that finds parts.
typedef struct trpi_navfront {
    uint32_t open; // Its polygons that are still to be visited.
    uint32_t part;
    bool mixed; // It has met polygons that were of different parts.
} trpi_navfront;

typedef struct trpi_navhold {
    trp_navpoint ends[2]; // The polygon is none for an end that has no hold.
} trpi_navhold;

// What lasts only through one change.
typedef struct trpi_navworkshop {
    TRPI_ARRAY(uint32_t) wholes; // Those to cut again, then their neighbours.
    TRPI_ARRAY(uint32_t) changes;
    trpi_cutter cutter;
    TRPI_ARRAY(uint32_t) first_stitches; // By track.
    TRPI_ARRAY(trpi_navstitch) stitches;
    TRPI_ARRAY(trpi_navedge) edges;
    TRPI_ARRAY(uint32_t) tracks;
    TRPI_ARRAY(uint32_t) flooded;
    TRPI_ARRAY(uint32_t) front_of; // By polygon. None between changes.
    TRPI_ARRAY(trpi_navfront) fronts;
    TRPI_ARRAY(uint64_t) keys;
    TRPI_ARRAY(uint32_t) leaders;
    trp_bounds changed;
} trpi_navworkshop;

typedef struct trpi_navlive {
    trpi_navsurface surface;
    TRPI_ARRAY(trpi_navpolygon) polygons;
    TRPI_ARRAY(trpi_navedge) edges;
    TRPI_ARRAY(trpi_navcorner) corners; // The base's keep their numbers.
    TRPI_ARRAY(uint32_t) tracks;        // By edge. This and the wholes are empty until the first obstacle.
    TRPI_ARRAY(trpi_navwhole) wholes;
    TRPI_ARRAY(trpi_navcover) covers;

    TRPI_ARRAY(trpi_navhold) holds; // By link.
    TRPI_ARRAY(trpi_navcrossing) crossings;
    TRPI_ARRAY(uint32_t) arrivals;
    TRPI_ARRAY(uint64_t) linked_parts; // Each part that has a link, in order, above the number of its group.
    TRPI_ARRAY(uint64_t) reach;        // For each group, a row of bits: the groups that can be reached from it.

    // Each change has an epoch, and stamps the regions that it touches. Queries check what they remember against them.
    TRPI_ARRAY(uint32_t) region_epochs;

    struct trpi_navtally {
        uint32_t free_blocks[TRPI_EDGE_BLOCK_SIZES]; // By size. The last is for all larger ones too.
        uint32_t free_corner;
        uint32_t free_cover;
        uint32_t lowest_free_piece; // No row of the table of pieces below this is free.
        uint32_t edges_in_use;
        uint32_t next_part;
        uint32_t reach_words; // In a row.
        uint32_t epoch;       // 0 while the surface is the base's.
    } tally;
    uint64_t serial; // Grows when the epochs start again.

    trpi_navworkshop workshop;
} trpi_navlive;

extern const trpi_array_member TRPI_NAVLIVE_ARRAYS[];
extern const trpi_array_member TRPI_NAVWORKSHOP_ARRAYS[];

// A change either hands out the numbers of pieces, or takes them from the table, as after a restore.
typedef enum trpi_numbering { TRPI_NUMBER_ANEW, TRPI_NUMBER_AS_RECORDED } trpi_numbering;

typedef struct trpi_navchange {
    trp_navmesh *navmesh;
    const trp_allocator *allocator;
    trpi_numbering numbering;
} trpi_navchange;

// All of these return false when out of memory, or if the recorded pieces do not fit. Then only a reset can follow.

// Makes the surface anew from the base and the tables.
bool trpi_navlive_reset(const trpi_navchange *change);

// Brings it into line with the obstacles from `first` up to `end`, which may differ from those that were applied.
bool trpi_navlive_update(const trpi_navchange *change, uint32_t first, uint32_t end);

// The steps of an update, in order. The first lists the workshop's wholes, and the others work on them.
bool trpi_navlive_mark(const trpi_navchange *change, const trp_table *applied, uint32_t first, uint32_t end);
bool trpi_navlive_detach(const trpi_navchange *change);
bool trpi_navlive_recut(const trpi_navchange *change);
bool trpi_navlive_sew(const trpi_navchange *change);
bool trpi_navlive_find_corners(const trpi_navchange *change);
bool trpi_navlive_find_parts(const trpi_navchange *change);

// Lets the ends of links take hold again where the link or the workshop's `changed` calls for it. If any did, or
// if asked to, lists the crossings and what they join again.
bool trpi_navlive_link(const trpi_navchange *change, bool relist);

// Gives a polygon the workshop's edges and tracks in place of its own.
bool trpi_navlive_write_edges(const trpi_navchange *change, uint32_t polygon);
void trpi_navlive_drop_edges(trpi_navlive *live, uint32_t polygon);

// Whether one part can be reached from another.
bool trpi_navlive_leads(const trpi_navlive *live, uint32_t from, uint32_t to);

// Walks the pieces of an uncarved polygon. A first piece that is out of use has no edges.
#define TRPI_EACH_PIECE(piece, surface, whole)                                                                         \
    for (uint32_t piece = (whole); (piece) != TRPI_NAV_NONE; (piece) = (surface)->polygons[piece].next_piece)

#endif
