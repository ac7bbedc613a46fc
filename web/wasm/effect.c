/* For src/effect.ts. */

#include "bindings.h"
#include "bridge.h"

#include <stdlib.h>

/* These fill `target` unless it is NULL. For a failure they write the reason, and return -1. */
int IMPORT(read_file)(const char *path, void *target, char *reason, size_t capacity); /* returns the size */
int IMPORT(decode_image)(const void *bytes, size_t size, int sides[2], void *target, char *reason, size_t capacity);
int IMPORT(decode_heights)(const void *bytes, size_t size, void *target, char *reason, size_t capacity);

bool read_from_host(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)user;
    int found = read_file(path, bytes, error->message, sizeof error->message);
    if (found >= 0) *size = (size_t)found;
    return found >= 0;
}

bool decode_in_host(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error) {
    (void)user;
    int sides[2];
    if (decode_image(bytes, size, sides, image->pixels, error->message, sizeof error->message) < 0) return false;
    image->width = sides[0];
    image->height = sides[1];
    return true;
}

static bool decode_heights_in_host(void *user, const void *bytes, size_t size, float *heights, int width, int height,
                                   mote_error *error) {
    (void)user, (void)width, (void)height; /* the host knows the size that it gave */
    return decode_heights(bytes, size, heights, error->message, sizeof error->message) >= 0;
}

mote_effect *EXPORT(effect_compile)(const void *text, size_t size, const char *name, const char *asset_root,
                                    int asset_count, const char *asset_names, float *asset_data) {
    mote_error error;
    mote_document *document = mote_document_parse(text, size, &(mote_document_options){.name = name}, &error);
    if (!document) {
        report_problem(NULL, &error);
        return NULL;
    }
    mote_bound_asset *assets = unpack_bindings(asset_count, asset_names, asset_data);
    mote_effect_options options = {.asset_root = asset_root,
                                   .read_file = read_from_host,
                                   .decode_image = decode_in_host,
                                   .report = report_problem,
                                   .decode_heights = decode_heights_in_host,
                                   .assets = assets,
                                   .asset_count = asset_count};
    mote_effect *effect = assets ? mote_effect_compile(document, &options, NULL) : NULL;
    free(assets);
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
