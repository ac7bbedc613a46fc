/* The format's JSON Schema, from the field tables. Beside what a validator needs, each property has an "x-mote" object
 * for editors: its kind, unit and range, and the forms of value that it takes. */
#include "base/decimal.h"
#include "compile/preview_tables.h"
#include "compile/tables.h"
#include "modules/built_in.h"
#include "modules/host.h"

/* Indents as it goes, so that its callers write compact JSON, with single quotes for double ones. */
typedef struct {
    char *text;
    size_t capacity, length;
    int depth, open_lists;
    bool in_string;
} writer;

static void put_char(writer *w, char c) {
    if (w->length + 1 < w->capacity) w->text[w->length] = c;
    w->length++;
}

static void new_line(writer *w) {
    put_char(w, '\n');
    for (int i = 0; i < 2 * w->depth; i++) put_char(w, ' ');
}

static void put(writer *w, const char *json) {
    for (; *json; json++) {
        char c = *json == '\'' ? (char)'"' : *json;
        w->in_string = w->in_string != (c == '"');
        bool breaks = !w->in_string && !w->open_lists;
        if (c == ' ' && !w->in_string) continue;
        if (!w->in_string) w->open_lists += (c == '[') - (c == ']');
        if (breaks && c == '}') w->depth--, new_line(w);
        put_char(w, c);
        w->depth += breaks && c == '{';
        if (breaks && (c == '{' || c == ',')) {
            new_line(w);
        } else if (!w->in_string && (c == ':' || c == ',')) {
            put_char(w, ' ');
        }
    }
}

static void put_string(writer *w, const char *text, size_t length) {
    put_char(w, '"');
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '"' || text[i] == '\\') put_char(w, '\\');
        put_char(w, (unsigned char)text[i] < ' ' ? (char)' ' : text[i]);
    }
    put_char(w, '"');
}

/* Writes `before` and then the text as a string, unless it is NULL. */
static void put_text(writer *w, const char *before, const char *text) {
    if (!text) return;
    put(w, before);
    put_string(w, text, strlen(text));
}

static void put_name(writer *w, const char *before, const char *prefix, const char *family, const char *name) {
    char joined[256];
    (void)snprintf(joined, sizeof joined, "%s%s%s%s", prefix, family, name ? "." : "", name ? name : "");
    put_text(w, before, joined);
}

static void put_reference(writer *w, const char *before, const char *name) {
    put_name(w, before, "#/$defs/", name, NULL);
}

static void put_choices(writer *w, const char *before, const char *choices) {
    put(w, before);
    for (const char *separator = "["; *choices; separator = ",") {
        size_t length = strcspn(choices, "|");
        put(w, separator);
        put_string(w, choices, length);
        choices += length + (choices[length] == '|');
    }
    put(w, "]");
}

static const struct {
    const field *table;
    const char *name, *help;
} objects[] = {
    {mote_parameter_fields, "parameter", "A parameter, with its range."},
    {mote_emitter_fields, "emitter", "A source of particles that all follow the same rules."},
    {mote_emit_fields, "emit", "When particles are born."},
    {mote_burst_fields, "burst", "Many births at one moment."},
    {mote_event_fields, "event",
     "Births at the moment and place of something that happens to another emitter's particles."},
    {mote_sheet_fields, "sheet", "A grid of cells, counted along the rows from the top left."},
    {mote_map_fields, "map", "A texture that shading reads as data. A string alone stands for its `texture`."},
    {mote_preview_fields, "preview", "How the command and the editor show the effect."},
    {mote_camera_fields, "camera", "The preview's camera."},
    {mote_lights_fields, "lights", "The preview's light."},
    {mote_sun_fields, "sun", "The preview's sun."},
    {mote_lamp_fields, "lamp", "One of the preview's point lights."},
    {mote_fog_fields, "fog", "The preview's fog, which grows with depth along the view."},
    {mote_bloom_fields, "bloom", "The preview's bloom."},
};

static const char *object_name(const field *table) {
    int i = 0;
    while (i + 1 < COUNT_OF(objects) && objects[i].table != table) i++;
    return objects[i].name;
}

static const struct {
    const char *name, *rule;
} kinds[] = {
    [NUMBER] = {"number", "'$ref':'#/$defs/value'"},
    [VECTOR] = {"vector", "'$ref':'#/$defs/value'"},
    [COLOR] = {"color", "'$ref':'#/$defs/value'"},
    [BOOLEAN] = {"boolean", "'type':'boolean'"},
    [CHOICE] = {"choice", "'type':'string'"},
    [CHOICES] = {"choices", "'type':['string','array']"},
    [SIZE] = {"size", "'$ref':'#/$defs/value'"},
    [PAIR] = {"pair", "'$ref':'#/$defs/value'"},
    [TEXT] = {"text", "'type':'string'"},
    [CODE] = {"code", "'type':'string'"},
    [TEXTURE] = {"texture", "'type':['string','array'],'items':{'type':'string'}"},
    [IMAGE] = {"image", "'type':'string'"},
    [MESH] = {"mesh", "'type':'string'"},
    [GRID] = {"grid", "'type':'string'"},
    [POINTS] = {"points", "'type':'array','minItems':1,'items':{'$ref':'#/$defs/value'}"},
    [PATH] = {"path", "'type':'array','items':{'type':'array','minItems':2,'maxItems':2}"},
    [MAP] = {"map", "'type':'string'"},
    [MAPS] =
        {"maps",
         "'type':'object','properties':{'extras':true},'additionalProperties':{'anyOf':[{'type':'string'},{'$ref':'#/$defs/map'}]}"},
    [BACKGROUND] = {"background", "'type':['number','string','array']"},
    [PARAMETERS] = {"parameters", "'type':'object','properties':{'extras':true},'additionalProperties':"
                                  "{'anyOf':[{'type':['number','string','array']},{'$ref':'#/$defs/parameter'}]}"},
    [VARIABLES] = {"variables",
                   "'type':'object','properties':{'extras':true},'additionalProperties':{'$ref':'#/$defs/value'}"},
    [OBJECT] = {"object", "'type':'object'"},
    [LIST] = {"list", "'type':'array'"},
    [MODULE] = {"module", "'type':'object'"},
    [MODULES] = {"modules", "'type':['array','object']"},
};

#define FORM(required, properties)                                                                                     \
    ",{'type':'object','required':[" required "],'additionalProperties':false,'properties':{" properties               \
    ",'extras':true}}"
#define VALUE "{'$ref':'#/$defs/value'}"
#define DISTRIBUTION "'distribution':{'enum':['uniform','peaked']}"

static const char value_schema[] =
    "'value':{'description':'A constant, a formula, a vector, a random draw or a curve.','anyOf':[{'type':['number','string']},"
    "{'type':'array','minItems':2,'maxItems':3,'items':" VALUE "}"                              //
    FORM("'min','max'", "'min':" VALUE ",'max':" VALUE "," DISTRIBUTION)                        //
    FORM("'base','spread'", "'base':" VALUE ",'spread':" VALUE "," DISTRIBUTION)                //
    FORM("'between'", "'between':{'type':'array','minItems':2,'maxItems':2,'items':" VALUE "}") //
    FORM("'choose'", "'choose':{'type':'array','minItems':1,'items':" VALUE "}")                //
    FORM("'keys'",
         "'keys':{'type':'array','minItems':1,'items':{'type':'array','minItems':2,'maxItems':4,'items':" VALUE
         "}},'over':{'type':'string'},'ease':{'enum':['linear','smooth','step','cubic']}") "]}";

static void put_range(writer *w, const field *f, const char *min, const char *max) {
    for (int end = 0; end < 2 && field_has_range(f); end++) {
        if (!is_finite(end ? f->max : f->min)) continue;
        put(w, end ? max : min);
        put(w, mote_decimal_format(end ? f->max : f->min).text);
    }
}

static void put_hints(writer *w, const field *f) {
    put_text(w, ",'x-mote':{'kind':", kinds[f->kind].name);
    put_text(w, ",'unit':", f->unit);
    put_range(w, f, ",'min':", ",'max':");
    if (f->flags & (OVER_CYCLE | OVER_BRIGHTNESS))
        put_text(w, ",'over':", f->flags & OVER_CYCLE ? "cycle_time" : "brightness");
    if (f->flags & WHOLE) put(w, ",'whole':true");
    if (f->flags & WITH_ALPHA) put(w, ",'alpha':true");
    if (f->kind == CHOICES) put_choices(w, ",'choices':", f->choices);
    if (f->kind <= COLOR || f->kind == SIZE || f->kind == PAIR) {
        put(w, ",'forms':['constant'");
        if (!(f->flags & NO_PARAMETER)) put(w, ",'formula'");
        if (!(f->flags & NOT_RANDOM)) put(w, ",'random'");
        put(w, f->flags & NOT_TIMED ? "]" : ",'curve']");
    }
    if ((f->kind >= TEXTURE && f->kind <= MESH) || f->kind == MAP || f->kind == MAPS) {
        const char *(*name_of)(int) = f->kind == MESH ? mote_builtin_mesh_name : mote_builtin_texture_name;
        for (int i = 0; name_of(i); i++) put_name(w, i ? "," : ",'builtins':[", "builtin:", name_of(i), NULL);
        put(w, "]");
    }
    put(w, "}");
}

static void put_field(writer *w, const field *f) {
    put_text(w, "", f->name);
    put_text(w, ":{'description':", f->help ? f->help : "");
    put(w, ",");
    put(w, f->kind == MODULES && f->family != FAMILY_DRAW ? kinds[LIST].rule : kinds[f->kind].rule);
    const char *target = f->kind == OBJECT || f->kind == LIST ? object_name(f->table) : mote_family_name(f->family);
    if (f->kind == OBJECT || f->kind == MODULE) put_reference(w, ",'$ref':", target);
    if (f->kind == LIST || f->kind == MODULES) {
        put_reference(w, ",'items':{'$ref':", target);
        put(w, f->family == FAMILY_DRAW ? "},'if':{'type':'object'},'then':{'$ref':'#/$defs/draw'}" : "}");
    }
    if (f->kind == CHOICE) put_choices(w, ",'enum':", f->choices);
    if (!(f->flags & FORGIVING)) put_range(w, f, ",'minimum':", ",'maximum':");
    if (f->fallback) {
        put(w, ",'default':");
        put(w, f->fallback);
    }
    put_hints(w, f);
    put(w, "},");
}

/* The members of an object's schema. With a `type` it is one of a family, and with a draw's it has that one's fields.
 */
static void put_object(writer *w, const char *help, const char *type, const field *const tables[2], int draw) {
    put_text(w, "'description':", help ? help : "");
    put(w, ",'type':'object','additionalProperties':false,'properties':{");
    if (type) {
        put_text(w, "'type':{'const':", type);
        put(w, "},");
    }
    for (int i = 0; i < 2; i++) {
        for (const field *f = tables[i]; f && f->name; f++) {
            bool applies = draw < 0 || (draw != DRAW_NONE && field_applies_to(f, draw));
            if (applies && (!type || strcmp(f->name, "type") != 0)) put_field(w, f);
        }
    }
    put(w, "'extras':true},'required':[");
    const char *separator = type && draw != DRAW_SPRITE ? "," : "";
    if (*separator) put(w, "'type'");
    for (const field *f = tables[0]; f && f->name; f++) {
        if (!field_is_required(f)) continue;
        put_text(w, separator, f->name);
        separator = ",";
    }
    put(w, "]");
}

static const char *type_name(module_family family, const module_catalogue *modules, int index) {
    if (family == FAMILY_DRAW) return mote_draw_types[index].name;
    const module_type *type = mote_family_type(modules, family, index);
    return type ? type->name : NULL;
}

static void put_family(writer *w, module_family family, const module_catalogue *modules) {
    const char *family_name = mote_family_name(family), *name;
    put_text(w, ",", family_name);
    for (int i = 0; (name = type_name(family, modules, i)); i++) {
        put_name(w, i ? "},{'$ref':" : ":{'anyOf':[{'$ref':", "#/$defs/", family_name, name);
    }
    put(w, "}]}");
    for (int i = 0; (name = type_name(family, modules, i)); i++) {
        put_name(w, ",", "", family_name, name);
        put(w, ":{");
        if (family == FAMILY_DRAW) {
            put_object(w, mote_draw_types[i].help, name, (const field *[]){mote_draw_fields, NULL}, i);
        } else {
            const module_type *type = mote_family_type(modules, family, i);
            put_object(w, type->help, name, (const field *[]){type->fields, mote_family_fields(family)}, -1);
            if (family <= FAMILY_UPDATE)
                put(w, type->space == SPACE_WORLD ? ",'x-mote':{'space':'world'}" : ",'x-mote':{'space':'local'}");
        }
        put(w, "}");
    }
}

size_t mote_schema(const mote_effect_options *options, char *text, size_t capacity) {
    writer w = {text, text ? capacity : 0};
    mote_arena arena = {0};
    if (options) arena.allocator = options->allocator;
    const module_catalogue modules = {mote_built_in_modules, options ? mote_host_types(options, &arena, NULL) : NULL};
    if (!options || modules.hosts) {
        put(&w, "{'$schema':'https://json-schema.org/draft/2020-12/schema','title':'Mote effect',");
        put_object(&w, "A particle effect.", NULL, (const field *[]){mote_effect_fields, NULL}, -1);
        put(&w, ",'$defs':{");
        put(&w, value_schema);
        for (int i = 0; i < COUNT_OF(objects); i++) {
            put_text(&w, ",", objects[i].name);
            put(&w, ":{");
            put_object(&w, objects[i].help, NULL, (const field *[]){objects[i].table, NULL}, -1);
            put(&w, "}");
        }
        for (int family = 0; family < FAMILIES; family++) put_family(&w, (module_family)family, &modules);
        put(&w, "}}");
        put_char(&w, '\n');
    }
    mote_arena_free(&arena);
    if (w.capacity) text[MIN(w.length, w.capacity - 1)] = '\0';
    return w.length;
}
