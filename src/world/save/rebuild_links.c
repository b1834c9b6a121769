// Checks on the lists that run through tables by index.
#include "base/fields.h"
#include "world/objects.h"
#include "world/save/rebuild.h"

bool trpi_census_take(trpi_chain_census *census, uint32_t head, uint32_t owner) {
    uint32_t previous = 0;
    for (uint32_t row = head; row; row = trpi_links_of(census->chain, row)->next) {
        // A list that leads back into itself reaches its head again, or a row whose `previous` is another.
        if (row >= census->rows || !census->belongs(census->world, row, owner) ||
            (previous && (row == head || trpi_links_of(census->chain, row)->previous != previous))) {
            return false;
        }
        census->members++;
        previous = row;
    }
    return !head || trpi_links_of(census->chain, head)->previous == previous;
}

static const trpi_tenancy *tenancy_at(const trp_table *table, uint32_t row) {
    return trp_table_row(table, row);
}

bool trpi_row_taken(const trp_table *table, uint32_t row) {
    return row < table->count && tenancy_at(table, row)->generation % 2 == 1;
}

bool trpi_tenancies_sound(const trp_table *table) {
    if (table->count == 0) {
        return true;
    }
    uint32_t free_rows = 0;
    uint32_t row = 0;
    do {
        if (row >= table->count || trpi_row_taken(table, row) || ++free_rows > table->count ||
            !trpi_all_zero(tenancy_at(table, row) + 1, table->layout->size - sizeof(trpi_tenancy))) {
            return false;
        }
        row = tenancy_at(table, row)->next_free;
    } while (row);
    return true;
}

bool trpi_object_row_used(const trp_world *world, uint32_t index) {
    return index < world->generations.count && trpi_generation_of(world, index) % 2 == 1;
}
