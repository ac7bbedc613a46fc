#include "font.h"

#include "bitmap.h"
#include "messages.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include <math.h>
#include <stdlib.h>

enum { GRID = 16 };

static FT_Face open_monospace(FT_Library library) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)"monospace:outline=true");
    FcPattern *found = NULL;
    FcResult result;
    if (config && wanted && FcConfigSubstitute(config, wanted, FcMatchPattern)) {
        FcDefaultSubstitute(wanted);
        found = FcFontMatch(config, wanted, &result);
    }
    FcChar8 *path;
    FT_Face face = NULL;
    if (found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch) {
        FT_New_Face(library, (const char *)path, 0, &face);
    }
    if (found) FcPatternDestroy(found);
    if (wanted) FcPatternDestroy(wanted);
    if (config) FcConfigDestroy(config);
    return face;
}

static int cell_width(const font *self) {
    return self->advance + 2 * FONT_MARGIN;
}

static void plot(font *self, int cell, int x, int y, uint8_t alpha) {
    if (x < 0 || y < 0 || x >= cell_width(self) || y >= self->line_height) return;
    const mote_image *image = &self->texture.image;
    size_t row = cell / GRID * self->line_height + y, column = cell % GRID * cell_width(self) + x;
    memcpy(image->pixels + 4 * (row * image->width + column), (uint8_t[]){255, 255, 255, alpha}, 4);
}

static void draw_shapes(font *self) {
    int width = cell_width(self), height = self->line_height;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float radius = hypotf((2.0f * x + 1) / width - 1, (2.0f * y + 1) / height - 1);
            plot(self, CELL_SOLID, x, y, 255);
            plot(self, CELL_DISC, x, y, (uint8_t)(255 * fminf(fmaxf((1 - radius) * width / 2, 0), 1)));
        }
    }
}

static void draw_glyph(font *self, FT_Face face, int character, int baseline) {
    if (FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) return;
    const FT_Bitmap *dots = &face->glyph->bitmap;
    int left = FONT_MARGIN + face->glyph->bitmap_left, top = baseline - face->glyph->bitmap_top;
    for (int y = 0; y < (int)dots->rows; y++) {
        for (int x = 0; x < (int)dots->width; x++) {
            plot(self, character, left + x, top + y, dots->buffer[y * dots->pitch + x]);
        }
    }
}

static bool draw_font(font *self, FT_Face face, int size) {
    if (!face || FT_Set_Pixel_Sizes(face, 0, size) != 0 || FT_Load_Char(face, 'M', FT_LOAD_DEFAULT) != 0) {
        return complain("there is no font to write in the window with: install one (on Debian: fonts-dejavu-core)");
    }
    *self = (font){.texture = {.id = (uint64_t)size, .columns = GRID, .rows = GRID},
                   .size = size,
                   .advance = (int)(face->glyph->advance.x + 32) / 64,
                   .line_height = size * 3 / 2};
    if (!allocate_picture(&self->texture.image, GRID * cell_width(self), GRID * self->line_height)) return false;
    draw_shapes(self);
    for (int character = '!'; character < GRID * GRID; character++) draw_glyph(self, face, character, size * 11 / 10);
    return true;
}

bool font_prepare(font *self, int size) {
    if (self->size == size) return true;
    font_free(self);
    FT_Library library;
    if (FT_Init_FreeType(&library) != 0) return complain("out of memory");
    bool drawn = draw_font(self, open_monospace(library), size);
    FT_Done_FreeType(library); /* and its face */
    return drawn;
}

void font_free(font *self) {
    free(self->texture.image.pixels);
    *self = (font){0};
}
