// troupe's own components, all at once.
#ifndef TROUPE_BUILT_IN_H
#define TROUPE_BUILT_IN_H

#include "troupe/component.h"

TRP_PUBLIC_BEGIN

/// Registers every built-in component, so that files can name them. trp_files_attach does this for you.
bool trp_register_built_in(trp_world *world, trp_error *error);

TRP_PUBLIC_END

#endif
