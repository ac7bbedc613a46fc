/* Textures, sprites and meshes, as their import settings make them. */
#include "import/assets.h"

#include "base/words.h"
#include "import/unity/project.h"
#include "import/unity/unity.h"

static mote_asset fetch_texture(mote_importer *importer, mote_surface *surface, const unity_value *reference,
                                const unity_value **settings) {
    enum { NO_ALPHA, ALPHA_FROM_GRAY = 2 };
    const char *path = unity_is_builtin(reference)
                           ? NULL
                           : mote_unity_require(importer, reference, "texture", "builtin:soft stands in");
    *settings = path ? mote_unity_settings(importer, path, "TextureImporter") : NULL;
    if (!path) {
        surface->texture = mote_json_of(importer, "'builtin:soft'"); /* much like Unity's own Default-Particle */
        return (mote_asset){0};
    }
    int alpha = unity_choice(*settings, "alphaUsage", unity_flag(*settings, "grayScaleToAlpha") ? ALPHA_FROM_GRAY : 1);
    mote_image_changes changes = {.alpha_from_gray = alpha == ALPHA_FROM_GRAY,
                                  .no_alpha = alpha == NO_ALPHA || surface->ignores_alpha};
    mote_asset asset = mote_texture_fetch(
        importer, &(mote_texture_request){path, .place = unity_place(reference), .changes = changes});
    surface->texture = asset.source;
    surface->is_nearest = unity_choice(*settings, "textureSettings.filterMode", 1) == 0;
    return asset;
}

void mote_unity_set_texture(mote_importer *importer, mote_surface *surface, const unity_value *reference) {
    const unity_value *settings;
    if (unity_refers(reference)) fetch_texture(importer, surface, reference, &settings);
}

/* A texture that is cut into several sprites lists their rectangles, with y from the bottom. */
void mote_unity_set_sprite(mote_importer *importer, mote_surface *surface, const unity_value *reference) {
    enum { CUT_UP = 2, MOST_SPRITES = 4096 };
    const unity_value *settings;
    mote_asset asset = fetch_texture(importer, surface, reference, &settings);
    if (!asset.width || asset.is_stand_in || unity_choice(settings, "spriteMode", 0) != CUT_UP) return;
    const char *id = unity_text(reference, "fileID");
    const char *name = unity_text(mote_unity_get(settings, "fileIDToRecycleName"), id);
    const unity_value *sprite = unity_first(settings, "spriteSheet.sprites");
    for (int i = 0; sprite && i < MOST_SPRITES; i++, sprite = sprite->next) {
        if (strcmp(unity_text(sprite, "internalID"), id) != 0 && strcmp(unity_text(sprite, "name"), name) != 0)
            continue;
        surface->uv_scale[0] = mote_unity_number(sprite, "rect.width", 0) / asset.width;
        surface->uv_scale[1] = mote_unity_number(sprite, "rect.height", 0) / asset.height;
        surface->uv_offset[0] = mote_unity_number(sprite, "rect.x", 0) / asset.width;
        surface->uv_offset[1] = 1 - mote_unity_number(sprite, "rect.y", 0) / asset.height - surface->uv_scale[1];
        return;
    }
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
