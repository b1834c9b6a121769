// Files: prefabs, scenes, charts, input maps and data records from YAML, and meshes from OBJ and glTF.
//
// A path in a file is relative to that file. Every error names the file, the line and the column.
#ifndef TROUPE_FILES_H
#define TROUPE_FILES_H

#include "troupe/loading.h"
#include "troupe/mesh.h"

TRP_PUBLIC_BEGIN

/// Teaches a world to load troupe's kinds of file from a folder, with trp_load, and registers the built-in components.
bool trp_files_attach(trp_world *world, const char *folder, trp_error *error);

/// Reads the triangles of an OBJ, glTF or other mesh file, with no world. Free them with trp_mesh_free.
bool trp_mesh_read(trp_mesh *mesh, const char *path, const trp_allocator *allocator, trp_error *error);

TRP_PUBLIC_END

#endif
