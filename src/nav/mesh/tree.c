#include "nav/mesh/tree.h"

enum { CURVE_SIDE = 1 << 16 };

uint32_t trpi_navtree_order(trp_bounds bounds, trp_vec3 position) {
    float side = trp_max(trp_max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z), 1);
    uint32_t x = (uint32_t)(trp_clamp((position.x - bounds.min.x) / side, 0, 1) * (CURVE_SIDE - 1));
    uint32_t z = (uint32_t)(trp_clamp((position.z - bounds.min.z) / side, 0, 1) * (CURVE_SIDE - 1));
    uint32_t order = 0;
    for (int bit = 15; bit >= 0; bit--) {
        uint32_t east = (x >> bit) & 1;
        uint32_t north = (z >> bit) & 1;
        order = order << 2 | east << 1 | (east ^ north);
        // In the two southern quarters the curve is mirrored, about one diagonal or the other.
        uint32_t flip = (0 - east) & (north - 1);
        uint32_t swap = (x ^ z) & (north - 1);
        x ^= flip ^ swap;
        z ^= flip ^ swap;
    }
    return order;
}

static void set_box(trpi_navtree *tree, uint32_t level, uint32_t index, trp_bounds box) {
    trpi_navtree_node *node = &tree->nodes.items[tree->level_starts[level] + index / TRPI_TREE_WIDTH];
    uint32_t lane = index % TRPI_TREE_WIDTH;
    node->min[0][lane] = box.min.x;
    node->min[1][lane] = box.min.y;
    node->min[2][lane] = box.min.z;
    node->max[0][lane] = box.max.x;
    node->max[1][lane] = box.max.y;
    node->max[2][lane] = box.max.z;
}

static trp_bounds get_box(const trpi_navtree *tree, uint32_t level, uint32_t index) {
    const trpi_navtree_node *node = &tree->nodes.items[tree->level_starts[level] + index / TRPI_TREE_WIDTH];
    uint32_t lane = index % TRPI_TREE_WIDTH;
    return (trp_bounds){{node->min[0][lane], node->min[1][lane], node->min[2][lane]},
                        {node->max[0][lane], node->max[1][lane], node->max[2][lane]}};
}

bool trpi_navtree_begin(trpi_navtree *tree, const trp_allocator *allocator, uint32_t polygon_count) {
    uint32_t total = 0;
    uint32_t count = polygon_count;
    for (tree->top = 0; count > TRPI_TREE_WIDTH; tree->top++) {
        count = (count + TRPI_TREE_WIDTH - 1) / TRPI_TREE_WIDTH;
        total += count;
        tree->level_starts[tree->top + 1] = total;
    }
    if (!TRPI_SET_COUNT(allocator, &tree->nodes, total + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < tree->nodes.count * TRPI_TREE_WIDTH; i++) {
        set_box(tree, 0, i, trpi_no_bounds());
    }
    return true;
}

void trpi_navtree_set(trpi_navtree *tree, uint32_t polygon, trp_bounds box) {
    set_box(tree, 0, polygon, box);
}

trp_bounds trpi_navtree_box(const trpi_navtree *tree, uint32_t polygon) {
    return get_box(tree, 0, polygon);
}

void trpi_navtree_finish(trpi_navtree *tree) {
    for (uint32_t level = 0; level < tree->top; level++) {
        for (uint32_t node = 0; node < tree->level_starts[level + 1] - tree->level_starts[level]; node++) {
            trp_bounds box = trpi_no_bounds();
            for (uint32_t lane = 0; lane < TRPI_TREE_WIDTH; lane++) {
                box = trpi_bounds_join(box, get_box(tree, level, node * TRPI_TREE_WIDTH + lane));
            }
            set_box(tree, level + 1, node, box);
        }
    }
}

void trpi_navtree_start(trpi_navtree_walk *walk, const trpi_navtree *tree, trp_bounds box) {
    walk->tree = tree;
    walk->min[0] = box.min.x;
    walk->min[1] = box.min.y;
    walk->min[2] = box.min.z;
    walk->max[0] = box.max.x;
    walk->max[1] = box.max.y;
    walk->max[2] = box.max.z;
    walk->branches[0] = (struct trpi_navtree_branch){.height = tree->top + 1};
    walk->count = 1;
}

// Stacks a node's boxes that are near enough, with the nearest on top.
static void open_branch(trpi_navtree_walk *walk, struct trpi_navtree_branch branch, float square) {
    const trpi_navtree_node *node =
        &walk->tree->nodes.items[walk->tree->level_starts[branch.height - 1] + branch.index];
    float squares[TRPI_TREE_WIDTH] = {0};
    for (int axis = 0; axis < 3; axis++) {
        float low = walk->min[axis];
        float high = walk->max[axis];
#pragma GCC unroll 1
        for (int lane = 0; lane < TRPI_TREE_WIDTH; lane++) {
            float gap = trp_max(node->min[axis][lane] - high, low - node->max[axis][lane]);
            gap = (gap + trp_abs(gap)) / 2;
            squares[lane] += gap * gap;
        }
    }
    struct trpi_navtree_branch *stacked = walk->branches + walk->count;
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < TRPI_TREE_WIDTH; lane++) {
        stacked[count] =
            (struct trpi_navtree_branch){branch.height - 1, branch.index * TRPI_TREE_WIDTH + lane, squares[lane]};
        count += squares[lane] <= square;
    }
    walk->count += count;
    if (count > 1) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < count; i++) {
            nearest = stacked[i].square < stacked[nearest].square ? i : nearest;
        }
        struct trpi_navtree_branch last = stacked[count - 1];
        stacked[count - 1] = stacked[nearest];
        stacked[nearest] = last;
    }
}

uint32_t trpi_navtree_next(trpi_navtree_walk *walk, float square) {
    // Unused boxes are infinitely far, and must stay out of reach.
    square = trp_min(square, __FLT_MAX__);
    while (walk->count > 0) {
        struct trpi_navtree_branch branch = walk->branches[--walk->count];
        if (branch.square > square) {
            continue;
        }
        if (branch.height == 0) {
            return branch.index;
        }
        open_branch(walk, branch, square);
    }
    return TRPI_NAV_NONE;
}
