/* Finding a module's type, and running it. */
#include "modules/module.h"

#include "base/hash.h"

#define MODULE_TYPE(family, name) extern const module_type mote_##name##_type;
#include "modules/list.h"
#undef MODULE_TYPE

static const struct {
    module_family family;
    const module_type *type;
} built_in_types[] = {
#define MODULE_TYPE(family, name) {FAMILY_##family, &mote_##name##_type},
#include "modules/list.h"
#undef MODULE_TYPE
};

#define TYPE_FIELD                                                                                                     \
    { "type", TEXT, "Which kind it is." }

static const field module_fields[] = {
    TYPE_FIELD,
    {"space", CHOICE, "Whose frame its places, directions and formulas are in: the instance's, or the world's.",
     .choices = "local|world", .flags = OPTIONAL},
    END_OF_FIELDS,
};
static const field placed_fields[] = {TYPE_FIELD, CENTER_FIELD, END_OF_FIELDS};

const field *mote_family_fields(module_family family) {
    return family <= FAMILY_UPDATE ? module_fields : placed_fields;
}

const char *mote_family_name(module_family family) {
    static const char *const names[FAMILIES] = {"init", "update", "zone", "shape", "draw"};
    return names[family];
}

const module_type *mote_family_type(module_family family, const module_type *host_modules, int index) {
    static const module_family host_families[] = {FAMILY_INIT, FAMILY_ZONE, FAMILY_UPDATE};
    for (int i = 0; i < COUNT_OF(built_in_types); i++) {
        if (built_in_types[i].family == family && index-- == 0) return built_in_types[i].type;
    }
    for (const module_type *type = host_modules; type && type->name; type++) {
        if (host_families[type->host->kind] == family && index-- == 0) return type;
    }
    return NULL;
}

static const module_type *find_type(const builder *b, module_family family, const char *name, mote_spelling *spelling) {
    const module_type *type;
    for (int i = 0; (type = mote_family_type(family, b->host_modules, i)); i++) {
        if (mote_words_equal(type->name, name)) break;
        if (spelling) mote_spelling_offer(spelling, type->name);
    }
    return type;
}

static void refuse_type(builder *b, const mote_node *name, module_family family) {
    if (family <= FAMILY_UPDATE && find_type(b, (module_family)!family, name->string, NULL)) {
        refuse(b, name, "\"%s\" belongs in \"%s\", not in \"%s\"", name->string,
               mote_family_name((module_family)!family), mote_family_name(family));
        return;
    }
    mote_spelling spelling = {name->string, (size_t)name->count};
    find_type(b, family, name->string, &spelling);
    bool is_host = !spelling.nearest[0] && strchr(name->string, '.');
    refuse(b, name, "unknown %s type \"%.60s\"; %s", mote_family_name(family), name->string,
           is_host ? "a name with a dot must be registered by the program that plays it"
                   : mote_spelling_advice(&spelling));
}

const module_type *mote_check_module(builder *b, const mote_node *object, module_family family) {
    if (!object) return NULL;
    if (!mote_node_member(object, "type")) {
        refuse(b, object, "each %s entry must be an object with a \"type\", as {type: \"%s\"}",
               mote_family_name(family), mote_family_type(family, NULL, 0)->name);
        return NULL;
    }
    const mote_node *name = mote_text(b, object, "type");
    const module_type *type = name ? find_type(b, family, name->string, NULL) : NULL;
    if (name && !type) refuse_type(b, name, family);
    if (!type) return NULL;
    char what[80];
    (void)snprintf(what, sizeof what, "\"%s\"", type->name);
    return mote_check_object(b, object, what, type->fields, mote_family_fields(family)) ? type : NULL;
}

void mote_run_module(builder *b, const module_type *type, module_family family) {
    if (family > FAMILY_UPDATE) mote_bind_fields(b, b->object, placed_fields);
    if (!type->host) mote_bind_fields(b, b->object, type->fields);
    if (type->build) type->build(b, type);
    if (type->code) mote_code(b, type->code);
}

term mote_build_zone(builder *b) {
    const mote_node *module = b->object, *zone = mote_node_member(module, "zone");
    const mote_node *along = mote_node_member(module, "along");
    const module_type *type = mote_check_module(b, zone, FAMILY_ZONE);
    if (!type) return number_term(ZERO);
    if (along && !type->takes_along) {
        refuse_key(b, along, "\"along\" needs a line, route, circle or ring, and this zone is a %s", type->name);
    }
    int locals = b->local_count;
    uint32_t salt = b->salt;
    b->object = zone;
    b->salt = hash_join(salt, FAMILY_ZONE);
    mote_define(b, "is_along", number_term(along ? ONE : ZERO));
    mote_define(b, "point", vector_term(ZERO, ZERO, ZERO));
    mote_run_module(b, type, FAMILY_ZONE);
    term point = mote_code(b, "center + point");
    b->local_count = locals;
    b->object = module;
    b->salt = salt;
    return point;
}
