/* Telling mesh files apart by their first bytes. The core reads OBJ, and mote::media some of the others. */
#ifndef MOTE_BASE_MESH_FORMATS_H
#define MOTE_BASE_MESH_FORMATS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *start, *name;
    const char *extension; /* NULL unless mote::media reads it */
} mote_mesh_format;

/* A binary STL has no mark: only a count of its triangles, after 80 bytes of anything. */
static inline bool is_binary_stl(const unsigned char *bytes, size_t size) {
    uint64_t triangles = 0;
    for (int i = 0; size >= 84 && i < 4; i++) triangles |= (uint64_t)bytes[80 + i] << 8 * i;
    return size == 84 + 50 * triangles;
}

/* Where a file begins, after the byte-order mark and the blanks that a text may have. */
static inline size_t mote_mesh_start(const void *file, size_t size) {
    const unsigned char *bytes = file;
    if (is_binary_stl(bytes, size)) return 0;
    size_t at = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (at < size && bytes[at] <= ' ') at++;
    return at;
}

/* NULL for OBJ, which has no mark, and for whatever is unknown. */
static inline const mote_mesh_format *mote_mesh_format_of(const void *file, size_t size) {
    static const mote_mesh_format formats[] = {{"solid", "STL", "stl"},
                                               {"glTF", "GLB", "glb"},
                                               {"{", "glTF", "gltf"},
                                               {"Kaydara FBX", "FBX", "fbx"},
                                               {"; FBX", "FBX", "fbx"},
                                               {"FBXHeader", "FBX", "fbx"},
                                               {"ply", "PLY", "ply"},
                                               {"<", "Collada or other XML"},
                                               {"BLENDER", "Blender"},
                                               {"PXR-USDC", "USD"},
                                               {"#usda", "USD"},
                                               {"PK\3\4", "ZIP, USDZ or 3MF"},
                                               {"%YAML", "Unity asset"},
                                               {"RSRC", "Godot resource"},
                                               {"RSCC", "Godot resource"},
                                               {"[gd_", "Godot resource"},
                                               {"version https://git-lfs", "Git LFS pointer"}};
    const unsigned char *bytes = file;
    if (is_binary_stl(bytes, size)) return formats;
    size_t at = mote_mesh_start(file, size);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        size_t length = strlen(formats[i].start);
        if (size - at >= length && memcmp(bytes + at, formats[i].start, length) == 0) return &formats[i];
    }
    return NULL;
}

/* The path of a file that a mesh names. False if there is no room for it. */
static inline bool mote_path_beside(const char *mesh, const char *name, char *path, size_t room) {
    size_t folder = strlen(mesh), length = strlen(name);
    while (folder && mesh[folder - 1] != '/' && mesh[folder - 1] != '\\') folder--;
    if (folder + length >= room) return false;
    memcpy(path, mesh, folder); /* NOLINT(bugprone-not-null-terminated-result): the name follows */
    memcpy(path + folder, name, length + 1);
    return true;
}

#endif
