// Factories made in C, the Spawner and Lifetime.
#include "support/stage.h"
#include "troupe/factory.h"

#include <stdio.h>

typedef struct Car {
    float speed;
    trp_object target;
    trp_object target_at_start;
} Car;

static void remember_target(const trp_self *self) {
    Car *car = self->data;
    car->target_at_start = car->target;
}

static TRP_COMPONENT(Car,
    .fields = TRP_FIELDS(TRP_FIELD(Car, speed), TRP_FIELD(Car, target), TRP_FIELD(Car, target_at_start)),
    .start = remember_target);

// Leaves out every other copy, lifts the rest, and numbers them as it hears of them.
typedef struct Crane {
    trp_spawner spawner;
} Crane;
static const trp_type Crane_type;

static bool lift(const trp_self *self, uint32_t index, trp_spawn_options *options) {
    TRP_BASE_METHOD(Crane, trp_spawner_methods, place)(self, index, options);
    options->position.y += 5;
    return index % 2 == 0;
}

static void number_copy(const trp_self *self, const trp_event *event) {
    const trp_spawning *spawning = event->data;
    trp_get(self->world, spawning->object, Car)->speed = (float)spawning->number;
}

static TRP_COMPONENT(Crane,
    .extends = TRP_TYPE(trp_spawner),
    .fields = TRP_FIELDS(TRP_EXTENDS(Crane, spawner, trp_spawner)),
    .listeners = TRP_LISTENERS(TRP_LISTENER(trp_spawned, number_copy, TRP_HEARS_ITS_OBJECT)),
    .methods = TRP_METHODS(trp_spawner_methods, .place = lift));

typedef struct Model {
    float speed, fuse;
} Model;

static trp_asset car_prefab;
static trp_error error;

static int set_up(void **state) {
    stage_open(state);
    trp_prefab *car = trp_prefab_create(world);
    trp_object root = trp_prefab_add_object(car, TRP_NO_OBJECT, "Car");
    trp_prefab_add(car, root, Car)->speed = 1;
    trp_prefab_add(car, trp_prefab_add_object(car, root, "Bomb"), trp_lifetime)->seconds = 1000;
    car_prefab = trp_prefab_finish(car, "car", &trp_prefab_kind, NULL);
    return car_prefab.id == 0;
}

static uint32_t cars(void) {
    uint32_t count = 0;
    TRP_EACH (query, world, Car) {
        count++;
    }
    return count;
}

static trp_asset add_factory(const char *name, const trp_product *products, uint32_t count) {
    trp_factory_definition definition = {
        car_prefab,
        TRP_RECORD_FIELDS(TRP_RECORD_FIELD(Model, speed, Car, speed),
                          TRP_CHILD_RECORD_FIELD(Model, fuse, "Bomb", trp_lifetime, seconds)),
        products, count};
    return trp_factory_add(world, name, &definition, &error);
}

static trp_object add_spawner(trp_spawner spawner) {
    trp_object object = trp_create(world, "Spawner", TRP_NO_OBJECT);
    spawner.prefab = spawner.factory.id ? TRP_NO_ASSET : car_prefab;
    assert_non_null(trp_component_add(world, object, TRP_TYPE(trp_spawner), &spawner).data);
    return object;
}

static const trp_product MODELS[] = {{"plain", .weight = TRP_SOME(0)}, {"racer", &(const Model){9, 3}}};

TEST(a_factory_applies_the_named_record) {
    trp_asset factory = add_factory("cars", MODELS, TRP_COUNT(MODELS));
    trp_object racer = trp_factory_make(world, factory, "racer", NULL);
    assert_true(trp_get(world, racer, Car)->speed == 9);
    assert_true(trp_lifetime_left(world, trp_find_child(world, racer, "Bomb")) == 3);
    assert_true(trp_get(world, trp_factory_make(world, factory, "plain", NULL), Car)->speed == 1);
    assert_string_equal(trp_factory_product(world, factory, 1), "racer");
    assert_null(trp_factory_product(world, factory, 2));
}

TEST(a_misused_factory_says_why) {
    trp_asset factory = add_factory("cars", MODELS, 1);
    assert_false(trp_alive(world, trp_factory_make(world, factory, "plane", NULL)));
    assert_reported("no product 'plane'; did you mean 'plain'?");
    assert_false(trp_alive(world, trp_factory_make_random(world, factory, NULL)));
    assert_reported("weight above 0");
    assert_false(trp_alive(world, trp_factory_make_random(world, car_prefab, NULL)));
    assert_reported("'car' is a prefab, not a factory");

    uint32_t assets = trp_asset_count(world);
    assert_false(add_factory("twins", (trp_product[]){MODELS[1], MODELS[1]}, 2).id);
    assert_contains(error.message, "two products have this name");
    assert_int_equal(trp_asset_count(world), assets);
}

TEST(failing_each_allocation_in_turn_adds_no_factory) {
    for (uint64_t nth = 1;; nth++) {
        world_heap.fail_at = world_heap.allocations + nth;
        if (add_factory("cars", MODELS, TRP_COUNT(MODELS)).id) {
            break;
        }
        assert_int_equal(error.status, TRP_ERROR_MEMORY);
        assert_int_equal(trp_asset_count(world), 1);
    }
    world_heap.fail_at = 0;
    assert_true(trp_get(world, trp_factory_make(world, trp_asset_named("cars"), "racer", NULL), Car)->speed == 9);
}

TEST(a_spawner_makes_named_children_that_know_their_target_at_start) {
    trp_object bike = trp_create(world, "Bike", TRP_NO_OBJECT);
    trp_object spawner = add_spawner((trp_spawner){.count = 100,
                                                   .spread = TRP_SPREAD_GRID,
                                                   .size = {20, 0, 20},
                                                   .as_children = true,
                                                   .name = "Car",
                                                   .target = bike});
    run_ticks(1);
    trp_set_position(world, spawner, (trp_vec3){100, 0, 0});
    for (int i = 0; i < 100; i++) {
        char name[16];
        int row = i / 10;
        snprintf(name, sizeof name, "Car%d", i);
        trp_object car = trp_find_child(world, spawner, name);
        assert_true(trp_same(trp_get(world, car, Car)->target_at_start, bike));
        assert_vec3_near(trp_position(world, car), 91 + i % 10 * 2, 0, row * 2 - 9, 1e-4);
    }
    trp_set_active(world, spawner, false);
    trp_set_active(world, spawner, true);
    run_ticks(5);
    assert_int_equal(cars(), 100);
}

TEST(copies_that_are_not_children_lie_round_the_spawner) {
    trp_asset factory = add_factory("cars", MODELS, TRP_COUNT(MODELS));
    trp_object spawner =
        add_spawner((trp_spawner){.factory = factory, .count = 7, .spread = TRP_SPREAD_RING, .size = {6, 0, 6}});
    trp_set_position(world, spawner, (trp_vec3){5, 1, 0});
    run_ticks(1);
    assert_int_equal(cars(), 7);
    TRP_EACH (query, world, Car) {
        assert_near(trp_vec3_distance(trp_position(world, query.object), (trp_vec3){5, 1, 0}), 3, 1e-5);
        assert_true(((const Car *)query.data[0])->speed == 9);
    }
}

TEST(batches_keep_their_times_and_limits) {
    add_spawner((trp_spawner){.count = 2, .delay = 1, .interval = 0.5f, .max_alive = 3, .max_total = 4});
    run_ticks(60);
    assert_int_equal(cars(), 0);
    run_ticks(30);
    assert_int_equal(cars(), 2);
    run_ticks(100);
    assert_int_equal(cars(), 3);
    TRP_EACH (query, world, Car) {
        trp_destroy(world, query.object);
    }
    run_ticks(100);
    assert_int_equal(cars(), 1);
}

TEST(random_intervals_lie_between_their_bounds) {
    add_spawner((trp_spawner){.count = 1, .interval = 0.1f, .max_interval = 0.3f});
    run_ticks(3600);
    assert_near(cars(), 300, 20);
}

TEST(a_type_that_extends_spawner_places_and_hears_its_copies) {
    trp_object crane = trp_create(world, "Crane", TRP_NO_OBJECT);
    trp_add_with(world, crane, Crane, .spawner = {.prefab = car_prefab, .count = 6, .name = "C"});
    assert_int_equal(trp_spawner_spawn(world, crane), 3);
    assert_vec3_near(trp_position(world, trp_find(world, "C2")), 0, 5, 0, 0);
    assert_true(trp_get(world, trp_find(world, "C2"), Car)->speed == 2);
}

TEST(a_spawner_that_cannot_do_its_job_reports_once) {
    trp_object bike = trp_create(world, "Bike", TRP_NO_OBJECT);
    add_spawner((trp_spawner){.count = 5, .target = bike, .target_field = "prey"});
    run_ticks(2);
    assert_reported("no object field named 'prey'");
    trp_add(world, bike, trp_spawner);
    run_ticks(2);
    assert_reported("neither a prefab nor a factory");
}

TEST(a_lifetime_ends_on_its_tick_and_starts_afresh_when_enabled) {
    trp_object spark = trp_create(world, "Spark", TRP_NO_OBJECT);
    trp_add_with(world, spark, trp_lifetime, .seconds = 5);
    run_ticks(240);
    assert_near(trp_lifetime_left(world, spark), 1, 1e-6);
    trp_set_active(world, spark, false);
    run_ticks(120);
    trp_set_active(world, spark, true);
    run_ticks(299);
    assert_true(trp_alive(world, spark));
    run_ticks(1);
    assert_false(trp_alive(world, spark));
}

#define WITH_CAR(name) cmocka_unit_test_setup_teardown(name, set_up, stage_close)

typedef struct Axle {
    trp_object target;
} Axle;
static TRP_COMPONENT(Axle, .fields = TRP_FIELDS(TRP_FIELD(Axle, target)), .several = true);

TEST(a_target_reaches_every_component_of_a_copy_that_has_very_many) {
    enum { AXLES = 100 };
    trp_prefab *train = trp_prefab_create(world);
    trp_object root = trp_prefab_add_object(train, TRP_NO_OBJECT, "Train");
    for (uint32_t i = 0; i < AXLES; i++) {
        trp_prefab_component(train, root, TRP_TYPE(Axle), i);
    }
    trp_object yard = trp_create(world, "Yard", TRP_NO_OBJECT);
    trp_add_with(world, yard, trp_spawner, .prefab = trp_prefab_finish(train, "train", &trp_prefab_kind, NULL),
                 .count = 1, .target = yard);
    run_ticks(1);
    const Axle *last = trp_component_at(world, trp_find(world, "Train"), TRP_TYPE(Axle), AXLES - 1).data;
    assert_true(trp_same(last->target, yard));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_CAR(a_factory_applies_the_named_record),
        WITH_CAR(a_misused_factory_says_why),
        WITH_CAR(failing_each_allocation_in_turn_adds_no_factory),
        WITH_CAR(a_spawner_makes_named_children_that_know_their_target_at_start),
        WITH_CAR(copies_that_are_not_children_lie_round_the_spawner),
        WITH_CAR(batches_keep_their_times_and_limits),
        WITH_CAR(random_intervals_lie_between_their_bounds),
        WITH_CAR(a_type_that_extends_spawner_places_and_hears_its_copies),
        WITH_CAR(a_spawner_that_cannot_do_its_job_reports_once),
        WITH_CAR(a_lifetime_ends_on_its_tick_and_starts_afresh_when_enabled),
        WITH_CAR(a_target_reaches_every_component_of_a_copy_that_has_very_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
