// xxHash, inlined so that short keys cost no call and users link nothing more.
#ifndef TRPI_BASE_HASH_H
#define TRPI_BASE_HASH_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#endif
