// A save's subscriptions. Nothing is derived from them, so they are only checked.
#include "world/events.h"
#include "world/routines.h"
#include "world/save/rebuild.h"

static bool is_topic_of(const trp_world *world, uint32_t row, uint32_t source) {
    return trpi_row_taken(&world->topics, row) && trpi_topic_at(world, row)->source == source &&
           (source == 0 || trpi_object_row_used(world, source));
}

static bool is_to_topic(const trp_world *world, uint32_t row, uint32_t topic) {
    return trpi_row_taken(&world->subscriptions, row) && trpi_subscription_at(world, row)->topic == topic;
}

static bool is_made_by(const trp_world *world, uint32_t row, uint32_t subscriber) {
    const trpi_subscription *subscription = trpi_subscription_at(world, row);
    uint32_t pool = trpi_map_get(&world->pools_by_name, subscription->type.id);
    return trpi_row_taken(&world->subscriptions, row) && !subscription->routine &&
           subscription->subscriber == subscriber && pool != TRPI_ABSENT &&
           trpi_place_keyed(world, trpi_handle_of(world, subscriber), world->pools.items[pool]->type, subscription->key)
               .pool;
}

static bool topics_sound(const trp_world *world, uint32_t subscriptions) {
    trpi_chain_census of_source = {world, TRPI_CHAIN(world->topics, trpi_topic, of_source), world->topics.count,
                                   is_topic_of};
    trpi_chain_census of_topic = {world, TRPI_CHAIN(world->subscriptions, trpi_subscription, of_topic),
                                  world->subscriptions.count, is_to_topic};
    bool sound = true;
    uint32_t topics = 0;
    for (uint32_t index = 0; sound && index < world->details.count; index++) {
        sound = trpi_census_take(&of_source, trpi_details_of(world, index)->first_topic, index);
    }
    for (uint32_t row = 0; sound && row < world->topics.count; row++) {
        if (trpi_row_taken(&world->topics, row)) {
            uint32_t first = trpi_topic_at(world, row)->first_subscription;
            sound = first && trpi_census_take(&of_topic, first, row);
            topics++;
        }
    }
    return sound && of_source.members == topics && of_topic.members == subscriptions;
}

bool trpi_subscriptions_check(const trp_world *world, trp_error *error) {
    trpi_chain_census of_subscriber = {world, TRPI_CHAIN(world->subscriptions, trpi_subscription, of_subscriber),
                                       world->subscriptions.count, is_made_by};
    bool sound = trpi_tenancies_sound(&world->topics) && trpi_tenancies_sound(&world->subscriptions);
    uint32_t of_components = 0, of_routines = 0;
    for (uint32_t row = 0; sound && row < world->subscriptions.count; row++) {
        if (trpi_row_taken(&world->subscriptions, row)) {
            uint32_t run = trpi_subscription_at(world, row)->routine;
            sound = !run || (trpi_row_taken(&world->routines, run) && trpi_run_at(world, run)->subscription == row);
            ++*(run ? &of_routines : &of_components);
        }
    }
    for (uint32_t index = 0; sound && index < world->details.count; index++) {
        sound = trpi_census_take(&of_subscriber, trpi_details_of(world, index)->first_subscription, index);
    }
    return (sound && of_subscriber.members == of_components && topics_sound(world, of_components + of_routines)) ||
           trpi_fail_damaged(error, "subscriptions");
}
