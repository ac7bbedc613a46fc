/* Textures and meshes, as their import settings make them. */
#include "import/assets.h"

#include "base/words.h"
#include "import/unity/project.h"
#include "import/unity/unity.h"

void mote_unity_set_texture(mote_importer *importer, mote_surface *surface, const unity_value *reference) {
    enum { NO_ALPHA, ALPHA_FROM_GRAY = 2 };
    if (!unity_refers(reference)) return;
    const char *path = unity_is_builtin(reference)
                           ? NULL
                           : mote_unity_require(importer, reference, "texture", "builtin:soft stands in");
    if (!path) {
        surface->texture = mote_json_of(importer, "'builtin:soft'"); /* much like Unity's own Default-Particle */
        return;
    }
    const unity_value *settings = mote_unity_settings(importer, path, "TextureImporter");
    int alpha = unity_choice(settings, "alphaUsage", unity_flag(settings, "grayScaleToAlpha") ? ALPHA_FROM_GRAY : 1);
    mote_image_changes changes = {.alpha_from_gray = alpha == ALPHA_FROM_GRAY,
                                  .no_alpha = alpha == NO_ALPHA || surface->ignores_alpha};
    surface->texture =
        mote_texture_fetch(importer, &(mote_texture_request){path, .place = unity_place(reference), .changes = changes})
            .source;
    surface->is_nearest = unity_choice(settings, "textureSettings.filterMode", 1) == 0;
}

static unity_mesh builtin_mesh(mote_importer *importer, int id) {
    enum { CUBE = 10202, CYLINDER = 10206, SPHERE, CAPSULE, PLANE, QUAD };
    unity_mesh mesh = {NULL, {1, 1, 1}, affine_scaling(1, 1, -1)};
    const char *name = id == CUBE                  ? "cube"
                       : id == CYLINDER            ? "cylinder"
                       : id == PLANE || id == QUAD ? "quad"
                                                   : "sphere";
    if (id == CYLINDER || id == CAPSULE) mesh.size[1] = 2;
    if (id == PLANE) {
        EACH_AXIS(i) mesh.size[i] = 10;
        mesh.turn = mote_affine_join(mote_affine_turning(0, 90), mesh.turn);
    }
    mesh.source = mote_formula_of(importer, "builtin:%s", name);
    return mesh;
}

/* Unity mirrors a model's x when it imports it. */
unity_mesh mote_unity_mesh(mote_importer *importer, const unity_value *reference) {
    unity_mesh mesh = {NULL, {1, 1, 1}, affine_scaling(-1, 1, 1)};
    if (!unity_refers(reference)) return mesh;
    if (unity_is_builtin(reference)) return builtin_mesh(importer, unity_choice(reference, "fileID", 0));
    const char *path = mote_unity_require(importer, reference, "mesh", "builtin:sphere stands in");
    if (!path) return builtin_mesh(importer, 0);
    mote_asset asset = mote_mesh_fetch(importer, path, unity_place(reference));
    const unity_value *settings = asset.is_stand_in ? NULL : mote_unity_settings(importer, path, "ModelImporter");
    mesh.source = asset.source;
    /* Unless its units are converted, each of an FBX's centimetres counts as a metre. */
    bool is_unconverted = mote_words_equal(path + stem_length(path), ".fbx") &&
                          mote_unity_number(settings, "meshes.useFileScale", 1) == 0;
    EACH_AXIS(i) mesh.size[i] = fabs(mote_unity_number(settings, "meshes.globalScale", 1)) * (is_unconverted ? 100 : 1);
    return mesh;
}
