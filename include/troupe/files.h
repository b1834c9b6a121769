// Files: prefabs, scenes, charts, input maps and data records from YAML, and meshes from OBJ and glTF.
//
// A path in a file is relative to that file. Every error names the file, the line and the column.
#ifndef TROUPE_FILES_H
#define TROUPE_FILES_H

#include "troupe/mesh.h"

TRP_PUBLIC_BEGIN

/// Teaches a world to load troupe's kinds of file from a folder.
bool trp_files_attach(trp_world *world, const char *folder, trp_error *error);

/// Loads a file and all that it refers to, unless it is loaded already. The end of its name gives its kind. Returns
/// none on failure.
trp_asset trp_load(trp_world *world, const char *path, trp_error *error);

/// Reads the triangles of an OBJ, glTF or other mesh file, with no world. Free them with trp_mesh_free.
bool trp_mesh_read(trp_mesh *mesh, const char *path, const trp_allocator *allocator, trp_error *error);

TRP_PUBLIC_END

#endif
