#include "options.h"

#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = " \t\r\n,;";

bool read_numbers(const char *text, float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        text += strspn(text, SEPARATORS);
        char *end;
        numbers[i] = strtof(text, &end);
        if (end == text || !strchr(SEPARATORS, *end) || !trp_finite(numbers[i])) {
            return false;
        }
        text = end;
    }
    return text[strspn(text, SEPARATORS)] == '\0';
}

static const option *find_option(const option *options, const char *argument) {
    size_t length = strcspn(argument, "=");
    for (; options->name; options++) {
        if ((strlen(options->name) == length && strncmp(options->name, argument, length) == 0) ||
            (options->brief && strcmp(options->brief, argument) == 0)) {
            return options;
        }
    }
    return NULL;
}

static bool set_option(const command *self, const option *chosen, const char *value) {
    const float largest_count = 1 << 24;
    float number;
    bool numeric = read_numbers(value, &number, 1) && number >= 0;
    if (chosen->text) {
        *chosen->text = value;
    } else if (chosen->amount && numeric) {
        *chosen->amount = number;
    } else if (chosen->count && numeric && number >= 1 && number <= largest_count && number == (float)(int)number) {
        *chosen->count = (uint32_t)number;
    } else {
        const char *wanted = chosen->flag ? "no value" : chosen->count ? "a whole number from 1" : "a number from 0";
        fail_usage(self, "%s takes %s, not '%s'", chosen->name, wanted, value);
        return false;
    }
    return true;
}

static bool is_complete(const command *self, const option *options, const char *operand) {
    if (!operand) {
        fail_usage(self, "name a file");
        return false;
    }
    for (; options->name; options++) {
        if (options->required && !*options->text) {
            fail_usage(self, "name %s with %s", options->required, options->brief ? options->brief : options->name);
            return false;
        }
    }
    return true;
}

bool read_options(const command *self, int count, char **arguments, const option *options, const char **operand) {
    *operand = NULL;
    for (int i = 0; i < count; i++) {
        const option *chosen = find_option(options, arguments[i]);
        const char *equals = strchr(arguments[i], '=');
        if (arguments[i][0] != '-' && !*operand) {
            *operand = arguments[i];
        } else if (!chosen) {
            fail_usage(self, arguments[i][0] == '-' ? "unknown option '%s'" : "one file too many: '%s'", arguments[i]);
            return false;
        } else if (chosen->flag && !equals) {
            *chosen->flag = true;
        } else if (!equals && i + 1 == count) {
            fail_usage(self, "%s needs a value", arguments[i]);
            return false;
        } else if (!set_option(self, chosen, equals ? equals + 1 : arguments[++i])) {
            return false;
        }
    }
    return is_complete(self, options, *operand);
}
