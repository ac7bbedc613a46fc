/* Finding a module's type, and running it. */
#include "modules/module.h"

#include "language/fields.h"
#include "language/foreign_words.h"
#include "language/objects.h"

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
    static const field shade_fields[] = {TYPE_FIELD, END_OF_FIELDS};
    return family <= FAMILY_UPDATE ? module_fields : family == FAMILY_SHADE ? shade_fields : placed_fields;
}

const char *mote_family_name(module_family family) {
    static const char *const names[FAMILIES] = {"init", "update", "zone", "shape", "draw", "shade"};
    return names[family];
}

const module_type *mote_family_type(const module_catalogue *all, module_family family, int index) {
    static const module_family host_families[] = {FAMILY_INIT, FAMILY_ZONE, FAMILY_UPDATE};
    for (const listed_module *next = all->built_in; next->type; next++) {
        if (next->family == family && index-- == 0) return next->type;
    }
    for (const module_type *type = all->hosts; type && type->name; type++) {
        if (host_families[type->host->kind] == family && index-- == 0) return type;
    }
    return NULL;
}

static const module_type *find_type(const compilation *c, module_family family, const char *name,
                                    mote_spelling *spelling) {
    const module_type *type;
    for (int i = 0; (type = mote_family_type(c->modules, family, i)); i++) {
        if (mote_words_equal(type->name, name)) break;
        if (spelling) mote_spelling_offer(spelling, type->name);
    }
    return type;
}

static void refuse_type(compilation *c, const mote_node *name, module_family family) {
    static const module_family lists[] = {FAMILY_INIT, FAMILY_UPDATE, FAMILY_SHADE};
    for (int i = 0; i < COUNT_OF(lists) && (family <= FAMILY_UPDATE || family == FAMILY_SHADE); i++) {
        if (!find_type(c, lists[i], name->string, NULL)) continue;
        refuse(c, name, "\"%s\" belongs in \"%s\", not in \"%s\"", name->string, mote_family_name(lists[i]),
               mote_family_name(family));
        return;
    }
    mote_spelling spelling = {name->string, (size_t)name->count};
    find_type(c, family, name->string, &spelling);
    const char *advice = mote_advice_for_foreign_word(name->string);
    if (!spelling.nearest[0] && strchr(name->string, '.'))
        advice = "a name with a dot must be registered by the program that plays it";
    refuse(c, name, "unknown %s type \"%.60s\"; %s", mote_family_name(family), name->string,
           advice ? advice : mote_spelling_advice(&spelling));
}

const module_type *mote_check_module(compilation *c, const mote_node *object, module_family family) {
    if (!object) return NULL;
    if (!mote_node_member(object, "type")) {
        refuse(c, object, "each %s entry must be an object with a \"type\", as {type: \"%s\"}",
               mote_family_name(family), mote_family_type(c->modules, family, 0)->name);
        return NULL;
    }
    const mote_node *name = mote_text(c, object, "type");
    const module_type *type = name ? find_type(c, family, name->string, NULL) : NULL;
    if (name && !type) refuse_type(c, name, family);
    if (!type) return NULL;
    char what[80];
    (void)snprintf(what, sizeof what, "\"%s\"", type->name);
    return mote_check_object(c, object, what, type->fields, mote_family_fields(family)) ? type : NULL;
}

void mote_run_module(module_run *run, const module_type *type, module_family family, const binding *given, int count) {
    run->type = type;
    run->names.count = 0;
    mote_bind_all(&run->names, given, count);
    if (family > FAMILY_UPDATE) mote_bind_fields(&run->at, placed_fields, &run->names);
    if (!type->host) mote_bind_fields(&run->at, type->fields, &run->names);
    if (type->build) type->build(run);
    if (type->code) mote_run_code(&run->at, type->code, &run->names);
}
