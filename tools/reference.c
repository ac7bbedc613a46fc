/* Prints docs/reference.md, from the schema, and so from the field tables. */
#include "mote/mote.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const mote_node *member(const mote_node *object, const char *key) {
    const mote_node *found = object ? object->first : NULL;
    while (found && strcmp(found->key, key) != 0) found = found->next;
    return found;
}

static void print_words(const mote_node *list) {
    for (const mote_node *word = list->first; word; word = word->next)
        printf("%s`%s`", word == list->first ? "" : ", ", word->string);
}

static void print_kind(const mote_node *property) {
    const mote_node *hints = member(property, "x-mote"), *min = member(hints, "min"), *max = member(hints, "max");
    const mote_node *words = member(hints, "choices") ? member(hints, "choices") : member(property, "enum");
    const mote_node *reference = member(member(property, "items") ? member(property, "items") : property, "$ref");
    if (words) {
        print_words(words);
    } else if (reference && strcmp(reference->string, "#/$defs/value") != 0) {
        const char *name = reference->string + strlen("#/$defs/");
        printf("%s[%s](#%s)", member(property, "items") ? "list of " : "", name, name);
    } else {
        printf("%s%s", member(hints, "whole") ? "whole " : "", member(hints, "kind")->string);
    }
    if (min && max) printf(", %.9g to %.9g", min->number, max->number);
    if (min && !max) printf(", from %g", min->number);
    if (member(hints, "unit")) printf(" (%s)", member(hints, "unit")->string);
}

/* Only what a numeric field does not take is worth a note. */
static void print_limits(const mote_node *forms) {
    if (!forms || forms->count == 4) return;
    bool is_random = forms->count == 3 && strcmp(forms->first->next->next->string, "random") == 0;
    printf(forms->count == 1   ? " Constant."
           : forms->count == 2 ? " Not random, and not changing with time."
           : is_random         ? " Not changing with time."
                               : " Not random.");
}

static void print_field(const char *text, const mote_node *object, const mote_node *property) {
    bool is_required = false;
    for (const mote_node *name = member(object, "required")->first; name; name = name->next) {
        is_required = is_required || strcmp(name->string, property->key) == 0;
    }
    printf("| `%s` | ", property->key);
    print_kind(property);
    const mote_node *fallback = member(property, "default");
    if (fallback) {
        printf(" | `%.*s` | ", (int)(fallback->end - fallback->start), text + fallback->start);
    } else {
        printf(" | %s | ", is_required ? "required" : "");
    }
    printf("%s", member(property, "description")->string);
    print_limits(member(member(property, "x-mote"), "forms"));
    printf(" |\n");
}

static bool is_of_every_draw(const mote_node *definitions, const char *key) {
    return member(member(member(definitions, "draw.point"), "properties"), key) &&
           member(member(member(definitions, "draw.ribbon"), "properties"), key);
}

/* With `definitions`, leaves out what every draw has. */
static void print_object(const char *text, const mote_node *object, const mote_node *definitions) {
    const mote_node *space = member(member(object, "x-mote"), "space");
    printf("%s%s\n", member(object, "description")->string,
           space && space->string[0] == 'w' ? " In the world's space." : "");
    bool has_table = false;
    for (const mote_node *property = member(object, "properties")->first; property; property = property->next) {
        bool is_common = (space && strcmp(property->key, "space") == 0) || is_of_every_draw(definitions, property->key);
        if (!member(property, "x-mote") || is_common) continue;
        if (!has_table) printf("\n| key | takes | default | meaning |\n|---|---|---|---|\n");
        has_table = true;
        print_field(text, object, property);
    }
}

static void print_definition(const char *text, const mote_node *definitions, const mote_node *definition) {
    const char *dot = strchr(definition->key, '.');
    printf(dot ? "\n### `%s`\n\n" : "\n## %s\n\n", dot ? dot + 1 : definition->key);
    if (strcmp(definition->key, "draw") == 0) {
        const mote_node *point = member(definitions, "draw.point");
        printf(
            "Every `type` but `light` and `none` has these, and its own below.\n\n| key | takes | default | meaning |\n|---|---|---|---|\n");
        for (const mote_node *property = member(point, "properties")->first; property; property = property->next) {
            if (member(property, "x-mote") && is_of_every_draw(definitions, property->key))
                print_field(text, point, property);
        }
    } else if (member(definition, "anyOf")) {
        bool has_space = strcmp(definition->key, "init") == 0 || strcmp(definition->key, "update") == 0;
        printf("Each is an object with one of the `type`s below.%s\n",
               has_space ? " Any may also have `space`: `\"local\"` or `\"world\"`." : "");
    } else {
        bool is_seen =
            strncmp(definition->key, "draw.", strlen("draw.")) == 0 && strcmp(definition->key, "draw.light") != 0;
        print_object(text, definition, is_seen ? definitions : NULL);
    }
}

static const char introduction[] =
    "# Reference\n\n"
    "Every field of an effect file, with its range and default. [The format](format.md) says how they work together.\n"
    "`make reference` writes this page from the tables that the engine reads files with.\n\n"
    "| a field that takes a | is written as |\n|---|---|\n"
    "| number | `2` |\n"
    "| vector | `[0, 1, 0]`, or one number for all three |\n"
    "| pair | `[2, 1]`, or one number for both |\n"
    "| size | one number, `[width, height]` or `[width, height, depth]` |\n"
    "| color | `\"#ff8000\"` or `[1, 0.5, 0]` |\n\n"
    "Each of these may also be a [formula, a random range or a curve](format.md#values), unless its row says otherwise.\n"
    "*Constant* means that it may not even read a parameter. Units are in brackets, where *units* is the effect's own\n"
    "unit of length.\n\n"
    "## effect\n\n";

int main(void) {
    size_t size = mote_schema(NULL, NULL, 0);
    char *text = malloc(size + 1);
    mote_document *schema = text ? mote_document_parse(text, mote_schema(NULL, text, size + 1), NULL, NULL) : NULL;
    if (schema) {
        printf("%s", introduction);
        const mote_node *definitions = mote_document_find(schema, "$defs");
        print_object(text, mote_document_find(schema, ""), NULL);
        for (const mote_node *definition = definitions->first; definition; definition = definition->next) {
            if (strcmp(definition->key, "value") != 0) print_definition(text, definitions, definition);
        }
    }
    bool succeeded = schema && fflush(stdout) == 0;
    mote_document_destroy(schema);
    free(text);
    return succeeded ? 0 : 1;
}
