/* For src/effect.ts. */

#include "bridge.h"
#include "mote/preview.h"

#include <stdlib.h>

/* Both fill `target` unless it is NULL. For a failure they write the reason, and return -1. */
int IMPORT(read_file)(const char *path, void *target, char *reason, size_t capacity); /* returns the size */
int IMPORT(decode_image)(const void *bytes, size_t size, int sides[2], void *target, char *reason, size_t capacity);

static bool read_from_host(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)user;
    int found = read_file(path, bytes, error->message, sizeof error->message);
    if (found >= 0) *size = (size_t)found;
    return found >= 0;
}

static bool decode_in_host(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error) {
    (void)user;
    int sides[2];
    if (decode_image(bytes, size, sides, image->pixels, error->message, sizeof error->message) < 0) return false;
    image->width = sides[0];
    image->height = sides[1];
    return true;
}

mote_effect *EXPORT(effect_compile)(const void *text, size_t size, const char *name, const char *asset_root) {
    mote_error error;
    mote_document *document = mote_document_parse(text, size, &(mote_document_options){.name = name}, &error);
    if (!document) {
        report_problem(NULL, &error);
        return NULL;
    }
    mote_effect_options options = {.asset_root = asset_root,
                                   .read_file = read_from_host,
                                   .decode_image = decode_in_host,
                                   .report = report_problem};
    mote_effect *effect = mote_effect_compile(document, &options, NULL);
    mote_document_destroy(document);
    return effect;
}

void EXPORT(effect_free)(mote_effect *effect) {
    mote_effect_release(effect);
}

static void put_parameter_value(const char *key, const mote_parameter_info *parameter, const float value[3]) {
    put_floats(key, parameter->components == 1 ? (float[3]){value[0], value[0], value[0]} : value, 3);
}

static void put_parameter(const mote_parameter_info *parameter) {
    begin_object(NULL);
    put_string("name", parameter->name);
    put_string("description", parameter->description);
    put_word("type", parameter->is_color ? "color" : parameter->components == 1 ? "number" : "vector");
    put_parameter_value("default", parameter, parameter->value);
    put_parameter_value("min", parameter, parameter->min);
    put_parameter_value("max", parameter, parameter->max);
    end();
}

void EXPORT(effect_describe)(const mote_effect *effect) {
    const mote_effect_info *info = mote_effect_describe(effect);
    begin_object(NULL);
    put_string("name", info->name);
    put_string("description", info->description);
    begin_list("emitters");
    for (int i = 0; i < info->emitter_count; i++) put_string(NULL, mote_effect_emitter(effect, i));
    end();
    begin_list("parameters");
    for (int i = 0; i < info->parameter_count; i++) put_parameter(mote_effect_parameter(effect, i));
    end();
    end();
}

/* Leaves out what is zero, which means the default on both sides. */
static void put_camera(const mote_camera *camera) {
    begin_object("camera");
    put_place("position", camera->position);
    put_place("target", camera->target);
    if (camera->up[0] != 0 || camera->up[1] != 0 || camera->up[2] != 0) put_floats("up", camera->up, 3);
    if (camera->fov != 0) put_number("fov", camera->fov);
    if (camera->height != 0) put_number("height", camera->height);
    if (camera->near_plane != 0) put_number("near", camera->near_plane);
    if (camera->far_plane != 0) put_number("far", camera->far_plane);
    end();
}

void EXPORT(effect_preview)(mote_effect *effect, float aspect) {
    mote_error error;
    mote_preview preview = *mote_effect_preview(effect);
    if (mote_preview_complete(&preview, effect, &(mote_preview_options){.aspect = aspect}, &error)) {
        report_problem(NULL, &error);
        return;
    }
    begin_object(NULL);
    put_camera(&preview.camera);
    put_number("time", preview.time);
    put_number("duration", preview.duration);
    begin_object("background");
    put_floats("top", preview.background[0], 3);
    put_floats("bottom", preview.background[1], 3);
    end();
    begin_list("path");
    for (int i = 0; i < preview.path_count; i++) {
        begin_object(NULL);
        put_number("time", preview.path[i].time);
        put_place("position", preview.path[i].position);
        end();
    }
    end();
    end();
}

void EXPORT(schema)(void) {
    size_t size = mote_schema(NULL, NULL, 0);
    char *text = take_memory(size + 1, 1);
    if (text) put_text(NULL, text, mote_schema(NULL, text, size + 1));
    free(text);
}
