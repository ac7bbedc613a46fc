/* What the shaders are told for one batch. */
#include "geometry/bindings.h"
#include "geometry/sheets.h"
#include "mote/shader_text.h"
#include "program/shader.h"
#include "shader/drawing/matrices.h"

static_assert(sizeof(uniform_block) <= MOTE_MAX_UNIFORM_BYTES, "the block has outgrown what hosts make room for");

static bool is_soft(const mote_material *material, const mote_shader_target *target) {
    return target->has_scene_depth && material->depth_test && material->softness > 0;
}

static void fill_target(uniform_block *u, const mote_view *view, const mote_shader_target *target) {
    bool is_opengl = target->language == MOTE_LANGUAGE_GLSL || target->language == MOTE_LANGUAGE_GLSL_ES;
    float near_clip = target->reversed_depth ? 1 : is_opengl ? -1 : 0;
    if (target->view) {
        memcpy(u->view, target->view, sizeof u->view);
    } else {
        mote_view_matrix(view, u->view);
    }
    if (target->projection) {
        memcpy(u->projection, target->projection, sizeof u->projection);
    } else {
        mote_projection_matrix(view, near_clip, !target->reversed_depth, u->projection);
        if (target->upside_down) u->projection[5] = -u->projection[5];
    }
    u->viewport[0] = (float)target->width, u->viewport[1] = (float)target->height;
    u->depth_to_clip[0] = near_clip < 0 ? 2 : 1, u->depth_to_clip[1] = near_clip < 0 ? -1 : 0;
    if (target->log_depth_far > 0) u->log_depth = 1 / log2f(1 + target->log_depth_far);
    u->picture_down = (u->projection[5] < 0) == is_opengl ? 1 : -1;
}

static void fill_material(uniform_block *u, const mote_material *material, const mote_shader_target *target) {
#define COPY_boolean(to, from) to = from
#define COPY_int COPY_boolean
#define COPY_float COPY_boolean
#define COPY_vec2(to, from) memcpy(to, from, sizeof(to))
#define COPY(type, member, ...) COPY_##type(u->member, material->member);
    MATERIAL_MEMBERS(COPY)
    u->blend = (int)material->blend;
    if (!is_soft(material, target)) u->softness = 0;
    for (int slot = 0, index = 0; slot < slots_of(material->shader); slot++) {
        if (!slot_has_layers(slot)) continue;
        mote_map map = map_in_slot(material, slot);
        sheet_layout sheet = lay_out_sheet(map.texture, target->most_layers);
        int numbers[4] = {sheet.width, sheet.height, map.repeats ? -sheet.stacked : sheet.stacked,
                          map.nearest ? 0 : sheet.last_level};
        for (int i = 0; i < 4; i++) u->sheets[index][i] = (float)numbers[i];
        index++;
    }
}

size_t mote_shader_uniforms(const mote_frame *frame, const mote_material *material, const mote_shader_target *target,
                            void *block) {
    if (!frame || !material || !target || !block) return 0;
    uniform_block u = {0};
    fill_target(&u, &frame->view, target);
    fill_material(&u, material, target);
    if (frame->lighting) {
        const mote_fog *fog = &frame->lighting->fog;
        memcpy(u.fog_color, fog->color, sizeof u.fog_color);
        u.fog[0] = fog->near_depth, u.fog[1] = fog->far_depth, u.fog[2] = fog->density;
    }
    if (material->shader) {
        float surroundings[MOTE_SURROUNDINGS];
        mote_frame_surroundings(frame, surroundings);
        memcpy(u.surroundings, surroundings, sizeof surroundings);
    }
    memcpy(block, &u, sizeof u);
    return sizeof u;
}

bool mote_target_mirrors(const mote_shader_target *target) {
    if (!target) return false;
    const float *view = target->view, *projection = target->projection;
    double volume = view ? 0 : 1, area = target->upside_down ? -1 : 1;
    for (int i = 0; view && i < 3; i++) {
        int next = (i + 1) % 3, last = (i + 2) % 3;
        volume += view[i] * ((double)view[4 + next] * view[8 + last] - (double)view[4 + last] * view[8 + next]);
    }
    if (projection) area = (double)projection[0] * projection[5] - (double)projection[1] * projection[4];
    return volume * area < 0;
}

bool mote_has_variant(const mote_material *material, mote_shader_variant variant) {
    if (!material) return false;
    switch (variant) {
    case MOTE_VARIANT_GENERAL: return true;
    case MOTE_VARIANT_FEW_LIGHTS:
    case MOTE_VARIANT_SUN_ONLY: return material->shader && material->shader->is_lit;
    case MOTE_VARIANT_PLAIN:
        return !material->shader && material->blend != MOTE_BLEND_OPAQUE && material->cell_scale == 1;
    }
    return false;
}

mote_shader_variant mote_choose_variant(const mote_frame *frame, const mote_material *material,
                                        const mote_shader_target *target) {
    if (!frame || !material || !target) return MOTE_VARIANT_GENERAL;
    const mote_lighting *lighting = frame->lighting;
    if (material->shader) {
        int lights = lighting ? lighting->point_count : 0;
        if (!material->shader->is_lit || lights > lights_of_tier(1)) return MOTE_VARIANT_GENERAL;
        return lights > 0 ? MOTE_VARIANT_FEW_LIGHTS : MOTE_VARIANT_SUN_ONLY;
    }
    bool has_fog = lighting && (lighting->fog.density > 0 || lighting->fog.near_depth != lighting->fog.far_depth);
    bool is_plain = mote_has_variant(material, MOTE_VARIANT_PLAIN) && !is_soft(material, target) && !has_fog &&
                    lay_out_sheet(material->texture, target->most_layers).stacked == 1;
    return is_plain ? MOTE_VARIANT_PLAIN : MOTE_VARIANT_GENERAL;
}
