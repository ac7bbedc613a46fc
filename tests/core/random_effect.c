#include "random_effect.h"

#include "base/hash.h"
#include "scene.h"

#include <stdio.h>

typedef struct {
    const mote_document *schema;
    uint32_t seed, draws;
    bool is_wild, has_particle;
    int emitter;
    char text[1 << 16];
    size_t length;
} generator;

static void write_object(generator *g, const mote_node *definition);

static int pick(generator *g, int count) {
    return (int)(hash_join(g->seed, g->draws++) % (uint32_t)count);
}

__attribute__((format(printf, 2, 3))) static void put(generator *g, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g->length += (size_t)vsnprintf(g->text + g->length, sizeof g->text - g->length, format, arguments);
    va_end(arguments);
    assert_true(g->length < sizeof g->text);
}

static const mote_node *member(const mote_node *object, const char *key) {
    const mote_node *found = object ? object->first : NULL;
    while (found && strcmp(found->key, key) != 0) found = found->next;
    return found;
}

static const mote_node *any_of(generator *g, const mote_node *list) {
    const mote_node *found = list->first;
    for (int skipped = pick(g, list->count); skipped > 0; skipped--) found = found->next;
    return found;
}

static bool has(const mote_node *list, const char *word) {
    const mote_node *found = list ? list->first : NULL;
    while (found && strcmp(found->string, word) != 0) found = found->next;
    return found != NULL;
}

static const mote_node *follow(generator *g, const mote_node *holder) {
    return member(mote_document_find(g->schema, "$defs"), member(holder, "$ref")->string + strlen("#/$defs/"));
}

static double number(generator *g, const mote_node *hints, const char *name) {
    static const double wild[] = {0, 1e-30, 1e-7, 1e9, 1e19, 3e38};
    const mote_node *min = member(hints, "min"), *max = member(hints, "max");
    double value = (pick(g, 400) - (min ? 0 : 200)) / 100.0;
    if (g->is_wild && pick(g, 6) == 0) value = wild[pick(g, LENGTH(wild))] * (min || pick(g, 2) ? 1 : -1);
    if (strcmp(name, "delay") == 0 || strcmp(name, "time") == 0) value /= 16;
    if (strcmp(name, "capacity") == 0 || strcmp(name, "rate") == 0) value *= 60;
    if (strcmp(name, "count") == 0) value *= 4;
    if (member(hints, "whole")) value = floor(value);
    return fmin(fmax(value, min ? min->number : -3e38), max ? max->number : 3e38);
}

static void write_number(generator *g, const mote_node *hints, const char *name, int depth) {
    static const char *const formulas[] = {
        "dial",          "sin(time) + dial", "1 / (progress - 0.5)", "noise(position) * speed", "pow(age, random(id))",
        "own.y + angle", "index / count",    "sqrt(position.x)"};
    const mote_node *forms = member(hints, "forms");
    bool is_free = g->has_particle && has(forms, "random") && has(forms, "curve");
    int form = depth > 1 ? 0 : pick(g, 9);
    if (form == 1 && has(forms, "formula")) {
        put(g, "'%s'", formulas[pick(g, is_free ? LENGTH(formulas) : has(forms, "curve") ? 2 : 1)]);
    } else if (form == 2 && has(forms, "random")) {
        double a = number(g, hints, name), b = number(g, hints, name);
        put(g, "{min: %.9g, max: %.9g, distribution: '%s'}", fmin(a, b), fmax(a, b), pick(g, 2) ? "uniform" : "peaked");
    } else if ((form == 3 && has(forms, "random")) || (form == 4 && has(forms, "curve"))) {
        static const char *const eases[] = {"linear", "smooth", "step"};
        put(g, form == 3 ? "{choose: [" : "{ease: '%s', keys: [", eases[pick(g, 3)]);
        for (int key = 0, count = 1 + pick(g, 11); key < count; key++) {
            if (form == 4) put(g, "[%g, ", (key - pick(g, 2)) / 10.0);
            write_number(g, hints, name, depth + 1 + pick(g, 4));
            put(g, form == 4 ? "]," : ",");
        }
        put(g, "]}");
    } else {
        put(g, "%.9g", number(g, hints, name));
    }
}

static void write_list(generator *g, const mote_node *definition, int count) {
    put(g, "[");
    for (int i = 0; i < count; i++) {
        write_object(g, member(definition, "anyOf") ? follow(g, any_of(g, member(definition, "anyOf"))) : definition);
        put(g, ",");
    }
    put(g, "]");
}

static void write_vector(generator *g, const mote_node *hints, const char *key, int components) {
    for (int i = 0; i < components; i++) put(g, i ? "," : "["), write_number(g, hints, key, 1);
    put(g, "]");
}

static void write_property(generator *g, const mote_node *property) {
    static const char *const codes[] = {
        "position += own * dt; own.x = age;", "velocity = cross(velocity, own); spin = -spin;",
        "color = own; size.y *= dial; life = age + position.y;", "angle += 1 / own.z; radius = frame;"};
    const mote_node *hints = member(property, "x-mote");
    const char *kind = member(hints, "kind")->string;
    if (strcmp(kind, "number") == 0 || (member(hints, "forms") && pick(g, 3) == 0)) {
        write_number(g, hints, property->key, 0);
    } else if (member(hints, "forms")) {
        write_vector(g, hints, property->key, strcmp(kind, "pair") == 0 ? 2 : 3);
    } else if (strcmp(kind, "boolean") == 0) {
        put(g, pick(g, 2) ? "true" : "false");
    } else if (strncmp(kind, "choice", 6) == 0) {
        put(g, "'%s'",
            any_of(g, member(hints, "choices") ? member(hints, "choices") : member(property, "enum"))->string);
    } else if (member(hints, "builtins")) {
        put(g, strcmp(kind, "mesh") == 0 ? "'builtin:cube'" : "'builtin:square'");
    } else if (strcmp(kind, "grid") == 0) {
        put(g, "'data:,2,1,2, -3,-3,-3, 3,3,3, 1,0,0, 0,2,0, 0,0,3, -4,0,1'");
    } else if (strcmp(kind, "code") == 0) {
        put(g, "'%s'", codes[pick(g, LENGTH(codes))]);
    } else if (strcmp(kind, "points") == 0) {
        put(g, "[0, [1, 2, 'dial'], [1, 2, 3]]");
    } else if (strcmp(kind, "variables") == 0) {
        put(g, "{own: {min: [-1, -1, -1], max: 1}}");
    } else if (member(property, "items")) {
        g->has_particle = strcmp(property->key, "bursts") != 0;
        write_list(g, follow(g, member(property, "items")),
                   1 + pick(g, strcmp(kind, "list") == 0 || property->key[0] == 'd' ? 2 : 6));
    } else {
        const mote_node *definition = follow(g, property);
        write_object(g, member(definition, "anyOf") ? follow(g, any_of(g, member(definition, "anyOf"))) : definition);
    }
}

/* A few fields depend on others in ways that a schema cannot say. Returns whether it has dealt with this one. */
static bool write_special(generator *g, const mote_node *definition, const char *key) {
    static const char *const events[] = {"'birth'", "'death', count: {min: 0, max: 3}", "'collision', count: 2",
                                         "'alive', rate: 9"};
    if (strcmp(key, "events") == 0 && g->emitter > 0) {
        put(g, "events: [{of: 'emitter%d', on: %s}],", 1 + pick(g, g->emitter), events[pick(g, LENGTH(events))]);
    }
    if (strcmp(key, "texture") == 0) put(g, "texture: 'builtin:square',");
    bool is_ring = strcmp(definition->key, "zone.ring") == 0;
    return strcmp(key, "events") == 0 || strcmp(key, "name") == 0 || strcmp(key, "along") == 0 ||
           strcmp(key, "maps") == 0 || strcmp(key, "shade") == 0 || strcmp(key, "frames") == 0 ||
           strcmp(key, "texture") == 0 || strcmp(key, "sheet") == 0 || (is_ring && strcmp(key, "inner_radius") == 0);
}

static void write_object(generator *g, const mote_node *definition) {
    static const char *const always[] = {"variables", "emit", "rate", "init", "update", "interval"};
    put(g, "{");
    for (const mote_node *property = member(definition, "properties")->first; property; property = property->next) {
        if (member(property, "const")) put(g, "type: '%s',", member(property, "const")->string);
        if (!member(property, "x-mote") || write_special(g, definition, property->key)) continue;
        bool is_wanted = has(member(definition, "required"), property->key) || pick(g, 2);
        for (int i = 0; i < LENGTH(always); i++) is_wanted = is_wanted || strcmp(property->key, always[i]) == 0;
        if (!is_wanted) continue;
        put(g, "%s: ", property->key);
        write_property(g, property);
        put(g, ",");
    }
    put(g, "}");
}

const char *random_effect(const mote_document *schema, uint32_t seed, bool is_wild) {
    static generator g;
    g = (generator){schema, seed, .is_wild = is_wild};
    put(&g, "{mote: 1, parameters: {dial: 0.5}, emitters: [\n");
    for (int count = 1 + pick(&g, 3); g.emitter < count; g.emitter++) {
        write_object(&g, mote_document_find(schema, "$defs.emitter"));
        put(&g, ",\n");
    }
    put(&g, "]}");
    return g.text;
}

mote_document *read_schema(void) {
    size_t size = mote_schema(NULL, NULL, 0);
    char *json = test_malloc(size + 1);
    mote_schema(NULL, json, size + 1);
    mote_document *schema = mote_document_parse(json, size, NULL, NULL);
    test_free(json);
    return schema;
}
