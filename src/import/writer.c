#include "import/writer.h"

#include "import/packing.h"

static void print(mote_writer *writer, const char *format, va_list arguments) {
    char line[4 * sizeof(mote_phrase)];
    (void)vsnprintf(line, sizeof line, format, arguments);
    if (!writer->failed) writer->failed = !mote_importer_append(writer->importer, &writer->text, line, strlen(line));
}

void mote_writer_print(mote_writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(writer, format, arguments);
    va_end(arguments);
}

bool mote_writer_begin(mote_writer *writer, mote_importer *importer, const char *name, const char *origin,
                       const mote_texture_request *texture) {
    *writer = (mote_writer){.importer = importer, .name = name};
    if (!mote_texture_fetch(importer, texture, &writer->texture)) return false;
    mote_writer_print(writer, "// Imported from %s.\n{\n  mote: 1,\n  name: \"%s\",\n  emitters: [{\n", origin, name);
    return true;
}

void mote_writer_section(mote_writer *writer, const char *opening) {
    if (writer->section_end) mote_writer_print(writer, "    %s,\n", writer->section_end);
    writer->section = opening;
    writer->section_end = NULL;
}

void mote_writer_key(mote_writer *writer, const char *format, ...) {
    mote_writer_section(writer, NULL);
    mote_writer_print(writer, "    ");
    va_list arguments;
    va_start(arguments, format);
    print(writer, format, arguments);
    va_end(arguments);
    mote_writer_print(writer, ",\n");
}

void mote_writer_item(mote_writer *writer, const char *format, ...) {
    if (writer->section) {
        mote_writer_print(writer, "    %s\n", writer->section);
        writer->section_end = strchr(writer->section, '[') ? "]" : "}";
        writer->section = NULL;
    }
    mote_writer_print(writer, "      ");
    va_list arguments;
    va_start(arguments, format);
    print(writer, format, arguments);
    va_end(arguments);
    mote_writer_print(writer, "\n");
}

void mote_writer_module(mote_writer *writer, const char *type, mote_range value, double usual) {
    if (mote_range_is(value, usual)) return;
    mote_writer_item(writer, "{ type: \"%s\", value: %s },", type, mote_range_phrase(value).text);
}

static mote_phrase texture_name(const mote_writer *writer) {
    return mote_phrase_of("%s.mote.png", writer->name);
}

static void write_draw(mote_writer *writer, const char *before, const char *after) {
    const char *builtin = writer->texture.builtin;
    bool textured = !builtin || strcmp(builtin, "soft") != 0;
    if (!*before && !textured && !*after) return;
    mote_writer_print(writer, "    draw: { %s%s", before, *before && textured ? ", " : "");
    if (textured && builtin) {
        mote_writer_print(writer, "texture: \"builtin:%s\"", builtin);
    } else if (textured && writer->importer->options.embed_textures) {
        mote_writer_print(writer, "texture: \"data:image/png;base64,");
        if (!writer->failed)
            writer->failed = !mote_append_base64(writer->importer, &writer->texture.png, &writer->text);
        mote_writer_print(writer, "\"");
    } else if (textured) {
        mote_writer_print(writer, "texture: \"%s\"", texture_name(writer).text);
    }
    mote_writer_print(writer, "%s%s },\n", *after && (*before || textured) ? ", " : "", after);
}

static bool add_to_result(const mote_writer *writer) {
    mote_importer *importer = writer->importer;
    mote_arena *arena = &importer->result->arena;
    mote_imported_effect effect = {writer->name, mote_arena_string(arena, writer->text.items, writer->text.count)};
    if (!writer->texture.builtin && !importer->options.embed_textures) {
        mote_phrase name = texture_name(writer);
        effect.texture_name = mote_arena_string(arena, name.text, strlen(name.text));
        effect.texture = mote_arena_string(arena, writer->texture.png.items, writer->texture.png.count);
        effect.texture_size = writer->texture.png.count;
        if (!effect.texture_name || !effect.texture) return false;
    }
    return effect.text && array_push(importer->allocator, &importer->result->effects, effect);
}

bool mote_writer_finish(mote_writer *writer, const char *before_texture, const char *after_texture,
                        const char *preview) {
    mote_writer_section(writer, NULL);
    write_draw(writer, before_texture, after_texture);
    mote_writer_print(writer, "  }],\n");
    if (*preview) mote_writer_print(writer, "  preview: { %s },\n", preview);
    mote_writer_print(writer, "}\n");
    bool done = !writer->failed && add_to_result(writer);
    mote_free(writer->importer->allocator, writer->text.items);
    mote_free(writer->importer->allocator, writer->texture.png.items);
    return done || mote_importer_out_of_memory(writer->importer);
}
