// Works out what a word stands for: a keyword, a variable, a field of the owner, a function or a component.
#include "base/fields.h"
#include "base/suggest.h"
#include "chart/expression/parser.h"

#include <string.h>

typedef struct word {
    const char *at;
    const char *first; // The part before the first dot.
    char *rest;        // NULL if there is no dot.
} word;

static bool is(const word *found, const char *text) {
    return strcmp(found->first, text) == 0;
}

static const trp_layout *owner_layout(const trpi_compiler *compiler) {
    for (uint32_t i = 0; i < compiler->definitions.count; i++) {
        if (compiler->definitions.items[i]->owner) {
            return compiler->definitions.items[i]->owner;
        }
    }
    return NULL;
}

// Offers every name that it passes over.
static const trp_chart_function *find_own_function(const trpi_compiler *compiler, trpi_suggestion *name) {
    for (uint32_t i = 0; i < compiler->definitions.count; i++) {
        for (const trp_chart_function *row = compiler->definitions.items[i]->functions; row && row->name; row++) {
            if (strcmp(row->name, name->typed) == 0) {
                return row;
            }
            trpi_suggestion_offer(name, row->name);
        }
    }
    return NULL;
}

trpi_expression *trpi_unknown(trpi_parser *parser, const char *at) {
    const trpi_compiler *compiler = parser->scope.compiler;
    trpi_parse_fail_at(parser, at);
    if (!compiler->chart->host.lenient || compiler->error->status != TRP_ERROR_INPUT) {
        return NULL;
    }
    trp_reporter_send(compiler->chart->host.lenient, compiler->error);
    *compiler->error = (trp_error){TRP_OK};
    return trpi_skip_arguments(parser) ? trpi_make_constant(parser, TRPI_SORT_UNKNOWN, (trpi_value){0}) : NULL;
}

static trpi_expression *fail_to_find(trpi_parser *parser, const word *found, trpi_suggestion *suggestion) {
    const trpi_compiler *compiler = parser->scope.compiler;
    const trp_layout *layouts[] = {&compiler->chart->variables, owner_layout(compiler)};
    for (size_t i = 0; i < TRP_COUNT(layouts) && layouts[i]; i++) {
        for (const trp_field *field = trpi_fields(layouts[i]); field->name; field++) {
            trpi_suggestion_offer(suggestion, field->name);
        }
    }
    const trpi_builtin *lists[] = {trpi_chart_builtins, compiler->chart->host.builtins};
    for (size_t i = 0; i < TRP_COUNT(lists) && trpi_sees(parser, "("); i++) {
        for (const trpi_builtin *builtin = lists[i]; builtin && builtin->name; builtin++) {
            trpi_suggestion_offer(suggestion, builtin->name);
        }
    }
    trp_fail(compiler->error, TRP_ERROR_INPUT, "there is no variable, field or function '%s'%s", found->first,
             trpi_suggestion_text(suggestion));
    return trpi_unknown(parser, found->at);
}

static trpi_expression *parse_component(trpi_parser *parser, const word *found) {
    const trpi_chart_host *host = &parser->scope.compiler->chart->host;
    trpi_found_type type;
    trpi_found_function function;
    if (!host->find_type(host->world, found->first, &type, parser->scope.compiler->error)) {
        return trpi_unknown(parser, found->at);
    }
    if (host->find_function(host->world, type.type, found->rest, &function, NULL)) {
        return trpi_parse_c_call(parser, function);
    }
    trpi_expression place = {type.singleton ? TRPI_SINGLETON_FIELD : TRPI_COMPONENT_FIELD, .type = type.type};
    return trpi_enter_struct(parser, place, type.layout, found->rest, found->at);
}

static trpi_expression *parse_function(trpi_parser *parser, const word *found) {
    trpi_compiler *compiler = parser->scope.compiler;
    const trpi_chart_host *host = &compiler->chart->host;
    trpi_suggestion suggestion = {.typed = found->first};
    trpi_found_function function = {find_own_function(compiler, &suggestion), host->owner};
    compiler->error->status = TRP_OK;
    if (found->rest) {
        return host->find_type ? parse_component(parser, found) : fail_to_find(parser, found, &suggestion);
    }
    if (function.function ||
        (host->find_function && host->find_function(host->world, NULL, found->first, &function, compiler->error))) {
        return trpi_parse_c_call(parser, function);
    }
    const trpi_builtin *builtin = trpi_find_builtin(compiler->chart, found->first);
    if (builtin) {
        return trpi_parse_call(parser, builtin, found->at);
    }
    return compiler->error->status ? trpi_unknown(parser, found->at) : fail_to_find(parser, found, &suggestion);
}

// The owner's fields go by their own names, or after the name of its struct. NULL if the word is neither.
static char *path_in_owner(const trp_layout *owner, const word *found) {
    uint32_t offset;
    if (owner && found->rest && is(found, owner->name)) {
        return found->rest;
    }
    if (!owner || !trp_layout_find(owner, found->first, &offset, NULL)) {
        return NULL;
    }
    if (found->rest) {
        found->rest[-1] = '.';
    }
    return (char *)found->first;
}

static trpi_expression *parse_name(trpi_parser *parser, const word *found) {
    trpi_compiler *compiler = parser->scope.compiler;
    const trp_chart *chart = compiler->chart;
    if (trpi_sees(parser, "(") && !found->rest) {
        return parse_function(parser, found);
    }
    uint32_t variable = trpi_map_get(&compiler->variable_by_name, trp_name_of(found->first).id);
    if (variable != TRPI_ABSENT) {
        const trp_field *field = &chart->variables.fields[variable];
        trpi_expression place = {TRPI_VARIABLE, .offset = field->offset, .field = field};
        return trpi_follow(parser, trpi_make_place(parser, place, found->at), found->rest, found->at);
    }
    const trp_layout *owner = owner_layout(compiler);
    char *path = path_in_owner(owner, found);
    if (!path) {
        return parse_function(parser, found);
    }
    trpi_expression place = {chart->host.owner ? TRPI_COMPONENT_FIELD : TRPI_OWNER_FIELD, .type = chart->host.owner};
    return trpi_enter_struct(parser, place, owner, path, found->at);
}

trpi_expression *trpi_parse_word(trpi_parser *parser) {
    word found = {.at = parser->token.start, .rest = trpi_take_text(parser)};
    if (!found.rest) {
        return NULL;
    }
    found.first = trpi_next_part(&found.rest);
    if (is(&found, "Math") && found.rest && parser->scope.compiler->chart->host.ecmascript) {
        found.first = trpi_next_part(&found.rest);
    }
    if (is(&found, "event") || is(&found, "_event")) {
        return trpi_enter_event(parser, found.rest, found.at);
    }
    trpi_expression *keyword;
    if (is(&found, "true") || is(&found, "false")) {
        keyword = trpi_make_constant(parser, TRPI_SORT_BOOL, (trpi_value){.truth = is(&found, "true")});
    } else if (is(&found, "none") || is(&found, "null")) {
        keyword = trpi_make_constant(parser, TRPI_SORT_OBJECT, (trpi_value){0});
    } else if (is(&found, "self")) {
        keyword = trpi_make(parser, (trpi_expression){TRPI_SELF, TRPI_SORT_OBJECT});
    } else {
        return parse_name(parser, &found);
    }
    return trpi_follow(parser, keyword, found.rest, found.at);
}
