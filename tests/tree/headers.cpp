#include "troupe/troupe.h"
