// Meshes from OBJ and glTF files.
#include "sandbox.h"

#include <stdio.h>

#define CORNERS "v 0 0 0\nv 0 0 2.5\nv -0.5 0 2.5\n"

static bool read_mesh(sandbox *box, const char *name, const char *text, trp_mesh *mesh) {
    if (text) {
        sandbox_write(box, name, text);
    }
    char path[256];
    snprintf(path, sizeof path, "%s/%s", box->folder, name);
    return trp_mesh_read(mesh, path, NULL, &box->error);
}

static trp_vec3 corner(const trp_mesh *mesh, uint32_t index) {
    return mesh->triangles.vertices[mesh->triangles.indices[index]];
}

// Its length is the triangle's area.
static trp_vec3 normal(const trp_mesh *mesh, uint32_t triangle) {
    trp_vec3 first = corner(mesh, 3 * triangle);
    return trp_vec3_scale(trp_vec3_cross(trp_vec3_sub(corner(mesh, 3 * triangle + 1), first),
                                         trp_vec3_sub(corner(mesh, 3 * triangle + 2), first)),
                          0.5f);
}

SANDBOX_TEST(an_obj_reads_the_same_however_it_is_typed) {
    const char *const texts[] = {
        CORNERS "f 1 2 3\n",
        CORNERS "f -3 -2 -1",
        CORNERS "vn 0 1 0\nvt 0 0\ng part\ns off\nl 1 2\nf 1/1/1 2//1 3/9\n",
        ("f 1 2 3\n" CORNERS),
        "\xEF\xBB\xBFv 0 0 0\r\nv 0 0 2.5\r\nv -0.5 0 2.5\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 0 0 2.5\rv -0.5 0 2.5\rf 1 2 3\r",
        "# C:\\levels\\\n  v\t0  0 0 # origin\n\n\tv 0 0 2.5#\n v -0.5 0 2.5 1 0 0\nf 1 \\\n 2 3 # 4 5\n",
        "v .0 -0 0.\nv +0 0 25e-1\nv -.5 0 2,5\nf 1 2 3\n",
    };
    for (size_t i = 0; i < TRP_COUNT(texts); i++) {
        trp_mesh mesh = {0};
        assert_ok(read_mesh(box, i % 2 ? "a.obj" : "A.OBJ", texts[i], &mesh), &box->error);
        assert_int_equal(mesh.triangles.triangle_count, 1);
        assert_vec3_near(corner(&mesh, 0), 0, 0, 0, 0);
        assert_vec3_near(corner(&mesh, 1), 0, 0, 2.5f, 0);
        assert_vec3_near(corner(&mesh, 2), -0.5f, 0, 2.5f, 0);
        assert_null(mesh.colors);
        trp_mesh_free(&mesh);
    }
}

SANDBOX_TEST(a_concave_face_is_cut_inside_its_outline) {
    trp_mesh mesh = {0};
    assert_ok(read_mesh(box, "l.obj", "v 0 0 2\nv 1 0 2\nv 1 0 1\nv 2 0 1\nv 2 0 0\nv 0 0 0\nf 1 2 3 4 5 6\n", &mesh),
              &box->error);
    float area = 0;
    for (uint32_t i = 0; i < mesh.triangles.triangle_count; i++) {
        assert_true(normal(&mesh, i).y >= 0);
        area += normal(&mesh, i).y;
    }
    assert_near(area, 3, 0);
    trp_mesh_free(&mesh);
}

SANDBOX_TEST(an_obj_loads_as_an_asset_with_its_materials_colours) {
    sandbox_write(box, "art/two tones.mtl", "newmtl red\nKd 1 0 0\nnewmtl sea\nKd 0 0.2 1\n");
    trp_asset asset = sandbox_load(box, "art/flag.obj",
                                   "mtllib two tones.mtl\n" CORNERS "usemtl red\nf 1 2 3\nusemtl sea\nf 3 2 1\n");
    const trp_mesh *mesh = trp_asset_data(box->world, asset, &trp_mesh_kind);
    assert_memory_equal(mesh->colors, ((trp_color[]){{255, 0, 0, 255}, {0, 51, 255, 255}}), sizeof(trp_color[2]));

    asset = sandbox_load(box, "bare.obj", "mtllib lost.mtl\n" CORNERS "usemtl red\nf 1 2 3\n");
    assert_null(((const trp_mesh *)trp_asset_data(box->world, asset, &trp_mesh_kind))->colors);
}

// One triangle that faces up, used by a turned child of a moved node, and by a mirrored node.
static const char GLTF[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,2]}],"
    "\"nodes\":[{\"translation\":[10,0,0],\"scale\":[2,2,2],\"children\":[1]},"
    "{\"mesh\":0,\"rotation\":[0,0.70710678,0,0.70710678]},{\"mesh\":0,\"scale\":[-1,1,1]}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
    "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0.21586,0,1]}}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"uri\":\"scene.bin\",\"byteLength\":36}]}";

SANDBOX_TEST(a_gltf_has_its_nodes_transforms_and_colours) {
    sandbox_write_bytes(box, "scene.bin", (trp_vec3[]){{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}, sizeof(trp_vec3[3]));
    trp_mesh mesh = {0};
    assert_ok(read_mesh(box, "scene.gltf", GLTF, &mesh), &box->error);
    assert_int_equal(mesh.triangles.triangle_count, 2);
    assert_vec3_near(corner(&mesh, 1), 12, 0, 0, 1e-5);
    assert_vec3_near(normal(&mesh, 0), 0, 2, 0, 1e-5);
    assert_vec3_near(normal(&mesh, 1), 0, 0.5f, 0, 1e-5);
    assert_memory_equal(mesh.colors, (&(trp_color){255, 128, 0, 255}), sizeof(trp_color));
    trp_mesh_free(&mesh);

    assert_contains(sandbox_refusal(box, "alone/scene.gltf", GLTF), "scene.bin");
}

SANDBOX_TEST(a_broken_file_is_refused_with_its_line_and_cause) {
    const char *const cases[][3] = {
        {"a.obj", "", "a.obj: it is empty"},
        {"a.obj", "Dear diary,\n", "a.obj: it has no faces"},
        {"a.obj", CORNERS "v 1 2", "a.obj:4: a vertex needs three numbers"},
        {"a.obj", CORNERS "f 1 2 3\nf 1 2", "a.obj:5: a face needs three corners"},
        {"a.obj", "v 1 nan 2\n" CORNERS "f 1 2 3", "a.obj:1: 'nan' in a vertex is NaN"},
        {"a.obj", "v 1 1e99 2\n" CORNERS "f 1 2 3", "a.obj:1: '1e99'"},
        {"a.obj", CORNERS "f 0 1 2", "a.obj:4: '0' in a face is no vertex"},
        {"a.obj", CORNERS "f 1 2 -4", "a.obj:4: '-4' in a face"},
        {"a.obj", CORNERS "f 1 2 4\nf 1 2 3", "a.obj:4: a face uses vertex 4, but the file has only 3"},
        {"a.gltf", "{\"asset\":{\"version\":", "a.gltf: it is damaged"},
        {"a.glb", "glTF and then nonsense", "a.glb: it is damaged"},
    };
    for (size_t i = 0; i < TRP_COUNT(cases); i++) {
        assert_contains(sandbox_refusal(box, cases[i][0], cases[i][1]), cases[i][2]);
    }
    sandbox_write_bytes(box, "a.obj", "v\0 \0", 4);
    assert_contains(sandbox_refusal(box, "a.obj", NULL), "not UTF-8 text");
    assert_false(read_mesh(box, "missing.obj", NULL, &(trp_mesh){0}));
    assert_int_equal(box->error.status, TRP_ERROR_SYSTEM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(an_obj_reads_the_same_however_it_is_typed),
        IN_SANDBOX(a_concave_face_is_cut_inside_its_outline),
        IN_SANDBOX(an_obj_loads_as_an_asset_with_its_materials_colours),
        IN_SANDBOX(a_gltf_has_its_nodes_transforms_and_colours),
        IN_SANDBOX(a_broken_file_is_refused_with_its_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
