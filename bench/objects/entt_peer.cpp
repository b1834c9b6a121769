// EnTT has no prefabs, hierarchy or lifecycle, so this is the code that a programmer would write by hand.
#include "objects/work.h"

#include <entt/entity/registry.hpp>
#include <vector>

namespace {

struct Links {
    entt::entity parent = entt::null;
    entt::entity first_child = entt::null;
    entt::entity next_sibling = entt::null;
};

entt::entity make_one(entt::registry &registry) {
    entt::entity made = registry.create();
    registry.emplace<Motion>(made, 1.0F, 2.0F, 3.0F);
    registry.emplace<Vitals>(made, 1.0F, 100.0F, 5.0F);
    registry.emplace<Weapon>(made, 25.0F, 50.0F, 0.12F);
    registry.emplace<Brain>(made, 0.0F, 1.0F, 2.0F);
    return made;
}

entt::entity make_tree(entt::registry &registry) {
    entt::entity root = make_one(registry);
    entt::entity last = entt::null;
    for (int i = 0; i < CHILDREN; i++) {
        entt::entity child = make_one(registry);
        registry.emplace<Links>(child, root, entt::null, last);
        last = child;
    }
    registry.emplace<Links>(root, entt::null, last, entt::null);
    return root;
}

void make_all(entt::registry &registry, const workload *work, std::vector<entt::entity> &roots) {
    for (entt::entity &root : roots) {
        root = work->trees ? make_tree(registry) : make_one(registry);
    }
}

void destroy_tree(entt::registry &registry, entt::entity root) {
    for (entt::entity child = registry.get<Links>(root).first_child; child != entt::null;) {
        entt::entity next = registry.get<Links>(child).next_sibling;
        destroy_tree(registry, child);
        child = next;
    }
    registry.destroy(root);
}

} // namespace

double entt_spawn(workload *work) {
    entt::registry registry;
    std::vector<entt::entity> roots(work->count);
    double began = trp_wall_seconds();
    make_all(registry, work, roots);
    double seconds = trp_wall_seconds() - began;
    work->check = static_cast<double>(registry.storage<Brain>().size());
    return seconds;
}

double entt_destroy(workload *work) {
    entt::registry registry;
    std::vector<entt::entity> roots(work->count);
    make_all(registry, work, roots);
    double began = trp_wall_seconds();
    for (uint32_t i = 0; i < work->count; i++) {
        destroy_tree(registry, roots[work->order[i]]);
    }
    double seconds = trp_wall_seconds() - began;
    work->check = static_cast<double>(registry.storage<Brain>().size());
    return seconds;
}

double entt_get(workload *work) {
    entt::registry registry;
    std::vector<entt::entity> roots(work->count);
    make_all(registry, work, roots);
    std::vector<entt::entity> shuffled(work->count);
    for (uint32_t i = 0; i < work->count; i++) {
        shuffled[i] = roots[work->order[i]];
    }
    double best = 1e9;
    for (int pass = 0; pass < GET_PASSES; pass++) {
        uint32_t sum = 0;
        double began = trp_wall_seconds();
        for (entt::entity entity : shuffled) {
            // Like trp_get, this is safe for an entity that is gone or lacks the component.
            sum += static_cast<uint32_t>(registry.try_get<Vitals>(entity)->life);
        }
        best = std::min(best, trp_wall_seconds() - began);
        work->check = sum;
    }
    return best;
}
