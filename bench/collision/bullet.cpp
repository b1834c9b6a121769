// Bullet's side: a collision world, with whatever the work does not need switched off.
#include "collision/side.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <iterator>
#include <memory>
#include <vector>

namespace {

enum { SCENERY = 1, CAPSULES = 2, TRIGGERS = 4, QUERIES = 8 };

// Bullet rounds the edges of a box by its margin. A thin one gives the shapes that troupe has.
const float MARGIN = 0.005f;

btVector3 vector_of(trp_vec3 v) {
    return {v.x, v.y, v.z};
}

btTransform transform_of(placement place) {
    trp_quat turn = place.rotation;
    return btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), vector_of(place.position));
}

struct Scene {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btNullPairCache no_pairs;
    btDbvtBroadphase broadphase;
    btTriangleMesh triangles;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    size_t first_mover = 0;
    std::vector<uint64_t> pairs, last_pairs, kept_pairs;

    explicit Scene(const layout &start) : broadphase(start.trigger_count > 0 ? nullptr : &no_pairs) {
        // Pairs are then found in one pass over the tree, or never, instead of after each move.
        broadphase.m_deferedcollide = true;
        world.setForceUpdateAllAabbs(false);
        add_scenery(start);
        first_mover = objects.size();
        btCollisionShape *capsule = keep(new btCapsuleShape(CAPSULE_RADIUS, CAPSULE_HEIGHT - 2 * CAPSULE_RADIUS));
        btCollisionShape *triggers[] = {box({TRIGGER_SIZE, TRIGGER_SIZE, TRIGGER_SIZE}),
                                        keep(new btSphereShape(TRIGGER_SIZE / 2))};
        for (uint32_t i = 0; i < start.capsule_count + start.trigger_count; i++) {
            if (i < start.capsule_count) {
                add(new btCollisionObject, capsule, start.movers[i], CAPSULES, TRIGGERS | QUERIES);
            } else {
                add(new btGhostObject, triggers[i % 2], start.movers[i], TRIGGERS, CAPSULES);
            }
        }
        broadphase.optimize();
    }

    btCollisionShape *keep(btCollisionShape *shape) {
        return shapes.emplace_back(shape).get();
    }

    btCollisionShape *box(trp_vec3 size) {
        btCollisionShape *shape = keep(new btBoxShape(vector_of(size) / 2));
        shape->setMargin(MARGIN);
        return shape;
    }

    void add(btCollisionObject *object, btCollisionShape *shape, placement place, int group, int mask) {
        object->setCollisionShape(shape);
        object->setWorldTransform(transform_of(place));
        object->setUserIndex(static_cast<int>(objects.size()));
        object->setCollisionFlags(group == SCENERY    ? btCollisionObject::CF_STATIC_OBJECT
                                  : group == TRIGGERS ? btCollisionObject::CF_NO_CONTACT_RESPONSE
                                                      : btCollisionObject::CF_KINEMATIC_OBJECT);
        object->setActivationState(group == SCENERY ? ISLAND_SLEEPING : DISABLE_DEACTIVATION);
        world.addCollisionObject(objects.emplace_back(object).get(), group, mask);
    }

    void add_scenery(const layout &start) {
        const trp_quat unturned = {0, 0, 0, 1};
        for (uint32_t i = 0; i < start.level.triangle_count; i++) {
            const uint32_t *corners = &start.level.indices[3 * i];
            const trp_vec3 *vertices = start.level.vertices;
            triangles.addTriangle(vector_of(vertices[corners[0]]), vector_of(vertices[corners[1]]),
                                  vector_of(vertices[corners[2]]));
        }
        add(new btCollisionObject, keep(new btBvhTriangleMeshShape(&triangles, true)), {{}, unturned}, SCENERY,
            QUERIES);
        for (uint32_t i = 0; i < start.box_count; i++) {
            const test_box &from = start.boxes[i];
            placement place = {from.center, trp_quat_from_axis({0, 1, 0}, from.yaw)};
            add(new btCollisionObject, box(from.size), place, SCENERY, QUERIES);
        }
    }
};

void *create(const layout *start) {
    return new Scene(*start);
}

struct PairRemover : btOverlapCallback {
    bool processOverlap(btBroadphasePair & /*pair*/) override {
        return true;
    }
};

// Bullet looks through all the pairs for each object that goes, so they go first.
void destroy(void *self) {
    auto *scene = static_cast<Scene *>(self);
    PairRemover remover;
    scene->world.getPairCache()->processAllOverlappingPairs(&remover, &scene->dispatcher);
    delete scene;
}

void move(void *self, const placement *movers) {
    Scene &scene = *static_cast<Scene *>(self);
    for (size_t i = scene.first_mover; i < scene.objects.size(); i++) {
        scene.objects[i]->setWorldTransform(transform_of(movers[i - scene.first_mover]));
    }
    scene.world.updateAabbs();
}

void raycast(void *self, const trp_ray *rays, uint32_t count, tally *result) {
    const Scene &scene = *static_cast<Scene *>(self);
    for (uint32_t i = 0; i < count; i++) {
        btVector3 from = vector_of(rays[i].origin);
        btVector3 to = from + vector_of(rays[i].direction) * rays[i].length;
        btCollisionWorld::ClosestRayResultCallback nearest(from, to);
        nearest.m_collisionFilterGroup = QUERIES;
        scene.world.rayTest(from, to, nearest);
        if (nearest.hasHit()) {
            result->hits++;
            result->distance += nearest.m_closestHitFraction * rays[i].length;
        }
    }
}

// The points of one object come together.
struct ObjectCounter : btCollisionWorld::ContactResultCallback {
    const btCollisionObject *probe = nullptr;
    const btCollisionObject *last = nullptr;
    uint64_t count = 0;

    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *a, int /*part*/, int /*index*/,
                             const btCollisionObjectWrapper *b, int /*part*/, int /*index*/) override {
        const btCollisionObject *other = (a->getCollisionObject() == probe ? b : a)->getCollisionObject();
        if (point.getDistance() <= 0 && other != last) {
            last = other;
            count++;
        }
        return 0;
    }
};

void overlap(void *self, const trp_ray *rays, uint32_t count, tally *result) {
    Scene &scene = *static_cast<Scene *>(self);
    btSphereShape sphere(OVERLAP_RADIUS);
    btCollisionObject probe;
    probe.setCollisionShape(&sphere);
    ObjectCounter counter;
    counter.probe = &probe;
    counter.m_collisionFilterGroup = QUERIES;
    for (uint32_t i = 0; i < count; i++) {
        probe.getWorldTransform().setOrigin(vector_of(rays[i].origin));
        counter.last = nullptr;
        scene.world.contactTest(&probe, counter);
    }
    result->hits += counter.count;
}

bool touches(const btPersistentManifold &manifold) {
    for (int i = 0; i < manifold.getNumContacts(); i++) {
        if (manifold.getContactPoint(i).getDistance() <= 0) {
            return true;
        }
    }
    return false;
}

// Reading the dispatcher's manifolds is quicker than having each ghost keep its own list.
void touch(void *self, tally *result) {
    Scene &scene = *static_cast<Scene *>(self);
    scene.world.computeOverlappingPairs();
    scene.dispatcher.dispatchAllCollisionPairs(scene.world.getPairCache(), scene.world.getDispatchInfo(),
                                               &scene.dispatcher);
    scene.pairs.swap(scene.last_pairs);
    scene.pairs.clear();
    for (int i = 0; i < scene.dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &manifold = *scene.dispatcher.getManifoldByIndexInternal(i);
        if (touches(manifold)) {
            uint64_t a = manifold.getBody0()->getUserIndex(), b = manifold.getBody1()->getUserIndex();
            scene.pairs.push_back(std::min(a, b) << 32 | std::max(a, b));
        }
    }
    std::sort(scene.pairs.begin(), scene.pairs.end());
    scene.kept_pairs.clear();
    std::set_intersection(scene.pairs.begin(), scene.pairs.end(), scene.last_pairs.begin(), scene.last_pairs.end(),
                          std::back_inserter(scene.kept_pairs));
    result->stays += scene.kept_pairs.size();
    result->enters += scene.pairs.size() - scene.kept_pairs.size();
    result->exits += scene.last_pairs.size() - scene.kept_pairs.size();
}

} // namespace

const side bullet_side = {create, destroy, move, raycast, overlap, touch};
