#include "support/test.h"
#include "troupe/state.h"

#include <string.h>

typedef enum Mood { CALM, ANGRY } Mood;

typedef struct Slot {
    uint8_t kind;
    int16_t count;
} Slot;

TRP_STRUCT(Slot, .defaults = &(const Slot){.count = 1}, .fields = TRP_FIELDS(TRP_FIELD(Slot, kind), TRP_FIELD(Slot, count)));

typedef struct Row {
    bool flag;
    double precise;
    char text[7];
    Mood mood;
    Slot slots[3];
    trp_pose pose;
    uint32_t cache;
} Row;

TRP_STRUCT(Row,
    .fields = TRP_FIELDS(TRP_FIELD(Row, flag), TRP_FIELD(Row, precise), TRP_FIELD(Row, text),
                         TRP_FIELD(Row, mood, .choices = TRP_CHOICES("calm", "angry")),
                         TRP_ARRAY_FIELD(Row, slots, .layout = TRP_LAYOUT(Slot)), TRP_FIELD(Row, pose),
                         TRP_FIELD(Row, cache, .derived = true)));

static trp_table *only_table(void *owner, uint32_t index) {
    return index == 0 ? owner : NULL;
}

static uint64_t hash_of(trp_table *table) {
    return trp_state_hash(&(trp_state){"rows", table, .table = only_table}, 1);
}

// The same values, over different rubbish.
static trp_table make_rows(uint8_t page_shift, int rubbish) {
    trp_table table = {"rows", TRP_LAYOUT(Row), .page_shift = page_shift};
    for (int16_t i = 0; i < 1000; i++) {
        Row *row = memset(trp_table_push(&table, NULL), rubbish, sizeof *row);
        row->flag = true;
        row->precise = i;
        memcpy(row->text, "abc", 4);
        row->mood = ANGRY;
        for (int s = 0; s < 3; s++) {
            row->slots[s].kind = 2;
            row->slots[s].count = i;
        }
        row->pose = TRP_ORIGIN_POSE;
    }
    return table;
}

TEST(the_hash_covers_values_but_not_padding_paging_or_what_is_derived) {
    trp_table flat = make_rows(0, 0x11);
    trp_table paged = make_rows(5, 0xEE);
    assert_int_equal(hash_of(&flat), hash_of(&paged));
    ((Row *)trp_table_row(&paged, 999))->slots[2].kind++;
    assert_int_not_equal(hash_of(&flat), hash_of(&paged));
    trp_table_free(&flat, NULL);
    trp_table_free(&paged, NULL);
}

TEST(a_fixed_table_is_as_good_as_none_until_a_value_in_it_changes) {
    Row row;
    memset(&row, 0, sizeof row);
    trp_table table = trp_table_around("head", TRP_LAYOUT(Row), &row);
    row.cache = 7;
    assert_int_equal(hash_of(&table), 0);
    row.slots[2].count = 1;
    assert_int_not_equal(hash_of(&table), 0);
}

TEST(a_snapshot_brings_back_rows_and_pages_never_move) {
    trp_table table = make_rows(4, 0);
    trp_state rows = {"rows", &table, .table = only_table};
    uint64_t hash = hash_of(&table);
    const void *first = trp_table_row(&table, 0);
    trp_snapshot snapshot = {0};
    assert_true(trp_snapshot_take(&snapshot, &rows, 1, NULL));
    assert_true(trp_table_resize(&table, NULL, 0) && trp_table_resize(&table, NULL, 5000));
    assert_true(trp_snapshot_restore(&snapshot, &rows, 1, NULL));
    assert_int_equal(hash_of(&table), hash);
    assert_ptr_equal(trp_table_row(&table, 0), first);
    trp_snapshot_free(&snapshot);
    trp_table_free(&table, NULL);
}

TEST(fields_are_found_by_path_and_reset_to_nested_defaults) {
    Row row;
    trp_layout_reset(TRP_LAYOUT(Row), &row);
    assert_true(row.slots[2].count == 1 && row.pose.rotation.w == 1 && row.pose.scale.y == 1);
    uint32_t offset;
    trp_error error;
    const trp_field *field = trp_layout_find(TRP_LAYOUT(Row), "slots[1].count", &offset, &error);
    assert_ok(field, &error);
    trp_field_set_number(field, (char *)&row + offset, -1e9);
    assert_int_equal(row.slots[1].count, INT16_MIN);
    assert_near(trp_field_get_number(field, (char *)&row + offset), INT16_MIN, 0);
    assert_null(trp_layout_find(TRP_LAYOUT(Row), "pose.postion", &offset, &error));
    assert_contains(error.message, "did you mean 'position'?");
    assert_null(trp_layout_find(TRP_LAYOUT(Row), "slots[3].count", &offset, &error));
    assert_contains(error.message, "from [0] to [2]");
}

typedef struct Faulty {
    int32_t first, second;
    const int *pointer;
} Faulty;

static void assert_refused(const trp_field *fields, const char *reason) {
    trp_error error;
    assert_false(trp_layout_check(&(trp_layout)TRP_LAYOUT_OF(Faulty, .fields = fields), &error));
    assert_contains(error.message, reason);
}

TEST(a_table_with_a_gap_a_repeat_or_a_pointer_is_refused) {
    assert_true(trp_layout_check(TRP_LAYOUT(Row), NULL));
    assert_refused(TRP_FIELDS(TRP_FIELD(Faulty, second)), "Faulty.second: the 4 bytes before it are in no field");
    assert_refused(TRP_FIELDS(TRP_FIELD(Faulty, first), TRP_FIELD(Faulty, first)), "in the field table twice");
    assert_refused(TRP_FIELDS(TRP_FIELD(Faulty, first), TRP_FIELD(Faulty, second), TRP_FIELD(Faulty, pointer)),
                   "in place of a pointer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_covers_values_but_not_padding_paging_or_what_is_derived),
        cmocka_unit_test(a_fixed_table_is_as_good_as_none_until_a_value_in_it_changes),
        cmocka_unit_test(a_snapshot_brings_back_rows_and_pages_never_move),
        cmocka_unit_test(fields_are_found_by_path_and_reset_to_nested_defaults),
        cmocka_unit_test(a_table_with_a_gap_a_repeat_or_a_pointer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
