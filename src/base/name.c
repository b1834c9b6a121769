#include "base/hash.h"
#include "troupe/base.h"

#include <string.h>

trp_name trp_name_of_span(const char *text, size_t length) {
    return (trp_name){length > 0 ? XXH3_64bits(text, length) : 0};
}

trp_name trp_name_of(const char *text) {
    return trp_name_of_span(text, text ? strlen(text) : 0);
}
