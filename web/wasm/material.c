#include "material.h"

#include "bridge.h"

#include "geometry/tables.h"
#include "mote/shader_text.h"
#include "mote/world.h"

#include <string.h>

#define NAME_OF(NAME, name, ...) #name,

static void put_texture(const mote_texture *texture) {
    begin_object("texture");
    put_id("id", texture->id);
    put_number("columns", texture->columns);
    put_number("rows", texture->rows);
    put_boolean("asStored", texture->as_stored);
    end();
}

static void put_shader(const mote_shader *shader) {
    if (!shader) {
        put_null("shader");
        return;
    }
    begin_object("shader");
    put_id("id", shader->id);
    put_number("channels", shader->channel_count);
    put_boolean("isLit", shader->is_lit);
    put_boolean("refracts", shader->refracts);
    begin_list("maps");
    for (int i = 0; i < shader->map_count; i++) {
        begin_object(NULL);
        put_texture(shader->maps[i].texture);
        put_boolean("repeats", shader->maps[i].repeats);
        put_boolean("nearest", shader->maps[i].nearest);
        end();
    }
    end();
    end();
}

static void put_material(const mote_material *material) {
    static const char *const blends[] = {BLENDS(NAME_OF)};
    begin_object("material");
    put_string("name", material->name);
    put_texture(material->texture);
    put_shader(material->shader);
    if (material->mesh) {
        begin_object("mesh");
        put_id("id", material->mesh->id);
        end();
    } else {
        put_null("mesh");
    }
    put_word("blend", blends[material->blend]);
#define PUT_boolean put_boolean
#define PUT_int put_number
#define PUT_float put_number
#define PUT_vec2(key, value) put_floats(key, value, 2)
#define PUT(type, member, name, ...) PUT_##type(#name, material->member);
    MATERIAL_MEMBERS(PUT)
    end();
}

void put_drawing(const mote_frame *frame, const mote_material *material, mote_batch_kind kind) {
    static const mote_shader_target webgl = {.has_scene_depth = true, .most_layers = 256};
    static const char *const kinds[] = {BATCH_KINDS(NAME_OF)};
    put_word("kind", kinds[kind]);
    put_number("kindNumber", kind);
    put_number("variant", mote_choose_variant(frame, material, &webgl));
    put_material(material);
    put_number("source", (double)(uintptr_t)material);
}

void EXPORT(effect_drawings)(const mote_effect *effect) {
    const mote_material *material;
    mote_batch_kind kind;
    begin_list(NULL);
    for (int i = 0; (material = mote_effect_material(effect, i, &kind)); i++) {
        begin_object(NULL);
        put_drawing(&(mote_frame){0}, material, kind);
        end();
    }
    end();
}

/* A `map` that the material lacks stands for its own texture. */
void EXPORT(material_texture)(const mote_material *material, int map) {
    bool is_map = material->shader && map >= 0 && map < material->shader->map_count;
    const mote_image *image = &(is_map ? material->shader->maps[map].texture : material->texture)->image;
    begin_object(NULL);
    put_number("width", image->width);
    put_number("height", image->height);
    put_bytes("data", image->pixels, (size_t)image->width * (size_t)image->height * 4);
    end();
}

void EXPORT(material_mesh)(const mote_material *material) {
    const mote_mesh *mesh = material->mesh;
    if (!mesh) {
        put_null(NULL);
        return;
    }
    begin_object(NULL);
    put_bytes("vertices", mesh->vertices, (size_t)mesh->vertex_count * sizeof *mesh->vertices);
    put_bytes("indices", mesh->indices, (size_t)mesh->index_count * sizeof *mesh->indices);
    end();
}

void EXPORT(material_shaders)(const mote_material *material, mote_batch_kind kind, mote_language language,
                              mote_shader_variant variant, bool linear, bool is_part) {
    mote_error error;
    mote_shader_options options = {language, variant, linear, .is_part = is_part};
    mote_shader_text *text = mote_shader_text_create(material, kind, &options, &error);
    if (!text) {
        report_problem(NULL, &error);
        return;
    }
    begin_object(NULL);
    put_string("vertex", text->vertex);
    put_string("fragment", text->fragment);
    mote_shader_text_destroy(text);
    end();
}

/* `names` are terminated strings, end to end. */
void EXPORT(world_set_draw_options)(mote_world *world, const char *names, int count, bool keeps_meshes) {
    const char *apart[MOTE_MAX_APART];
    for (int i = 0; i < count && i < MOTE_MAX_APART; i++, names += strlen(names) + 1) apart[i] = names;
    mote_world_set_draw_options(world, &(mote_draw_options){apart, count, keeps_meshes});
}
