// The public path-finding maps: ready polygons, and questions with known answers. The benchmarks read them too.
#ifndef TESTS_NAVMESH_MAPS_H
#define TESTS_NAVMESH_MAPS_H

#include "troupe/navmesh.h"

TRP_PUBLIC_BEGIN

// These abort on a file that they cannot read.

// Reads the plain `v` and `f` lines that these maps are made of.
trp_navpolygons map_read_polygons(const char *path);
void map_free_polygons(trp_navpolygons *polygons);

// All the numbers in a file. The caller frees them.
float *map_read_numbers(const char *path, uint32_t *count);

TRP_PUBLIC_END

#endif
