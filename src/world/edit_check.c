// Which values an edit may give a field. They come as input, from anywhere, so nothing about them is taken on trust.
#include "base/fields.h"
#include "troupe/prefab.h"
#include "world/edit.h"

#include <math.h>
#include <string.h>

// A bound is in the unit that files use, and may not be a number that the field can hold exactly.
static double bound_in_field(const trp_field *field, double bound) {
    bool single = field->kind != TRP_KIND_INT && field->kind != TRP_KIND_UNSIGNED && field->size != sizeof(double);
    if (single) {
        return field->angle ? trp_radians((float)bound) : (float)bound;
    }
    return field->angle ? bound * (M_PI / 180) : bound;
}

static bool check_number(const trp_field *field, double number, trp_error *error) {
    bool allowed = isfinite(number) && (!field->choices || (number >= 0 && number < trpi_field_choices(field))) &&
                   (!field->min.set || number >= bound_in_field(field, field->min.value)) &&
                   (!field->max.set || number <= bound_in_field(field, field->max.value));
    return allowed || trp_fail(error, TRP_ERROR_INPUT, "%.9g is outside the range of '%s'", number, field->name);
}

static bool check_axes(const trp_field *field, const float *axes, trp_error *error) {
    for (uint32_t i = 0; i < field->size / sizeof(float); i++) {
        if (!check_number(field, axes[i], error)) {
            return false;
        }
    }
    return true;
}

static bool check_text(const trp_field *field, const char *text, trp_error *error) {
    bool small = field->kind == TRP_KIND_TEXT && field->size <= TRP_MAX_EDIT_TEXT_BYTES;
    size_t most = small ? field->size - 1 : TRP_MAX_EDIT_TEXT_BYTES;
    return strlen(text) <= most ||
           trp_fail(error, TRP_ERROR_INPUT, "an edit can give '%s' at most %zu bytes of text", field->name, most);
}

static bool check_object(const trp_world *world, const trp_field *field, trp_object object, trp_error *error) {
    bool fits = trp_alive(world, object) && (!field->with || trp_component_data(world, object, field->with));
    return fits || trp_same(object, TRP_NO_OBJECT) ||
           trp_fail(error, TRP_ERROR_INPUT, "'%s' must name a living object%s%s", field->name,
                    field->with ? " with a " : "", field->with ? field->with->name : "");
}

static bool check_asset(const trp_world *world, const trp_field *field, trp_asset asset, trp_error *error) {
    const trp_asset_kind *kind = trp_asset_kind_of(world, asset);
    bool fits = kind && (!field->holds || kind == field->holds) &&
                (!field->with || trp_prefab_value(world, asset, field->with));
    return fits || !asset.id ||
           trp_fail(error, TRP_ERROR_INPUT, "'%s' must name a loaded %s%s%s", field->name,
                    field->holds ? field->holds->name : "asset", field->with ? " with a " : "",
                    field->with ? field->with->name : "");
}

bool trpi_edit_check(const trp_world *world, const trp_field *field, const void *value, trp_error *error) {
    switch (field->kind) {
    case TRP_KIND_BOOL:
        return *(const uint8_t *)value <= 1 || trp_fail(error, TRP_ERROR_INPUT, "'%s' is a bool", field->name);
    case TRP_KIND_INT:
    case TRP_KIND_UNSIGNED:
    case TRP_KIND_FLOAT: return check_number(field, trp_field_get_number(field, value), error);
    case TRP_KIND_VEC2:
    case TRP_KIND_VEC3:
    case TRP_KIND_QUAT: return check_axes(field, value, error);
    case TRP_KIND_NAME:
    case TRP_KIND_TEXT: return check_text(field, value, error);
    case TRP_KIND_OBJECT: return check_object(world, field, *(const trp_object *)value, error);
    case TRP_KIND_ASSET: return check_asset(world, field, *(const trp_asset *)value, error);
    case TRP_KIND_LAYER:
        return trp_layer_name(world, *(const trp_layer *)value) ||
               trp_fail(error, TRP_ERROR_INPUT, "'%s' must be a layer that has a name", field->name);
    default: return true;
    }
}
