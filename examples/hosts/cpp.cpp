// Mote from C++. Every header goes in as it is, and std::unique_ptr owns what the library makes.
//
//     host_cpp EFFECT.mote.json PICTURE.png    draws the preview's moment with the CPU renderer
#include <mote/base.h>
#include <mote/controls.h>
#include <mote/document.h>
#include <mote/effect.h>
#include <mote/finish.h>
#include <mote/frame.h>
#include <mote/gl.h>
#include <mote/gpu.h>
#include <mote/import.h>
#include <mote/instance.h>
#include <mote/light.h>
#include <mote/media.h>
#include <mote/module.h>
#include <mote/mote.h>
#include <mote/particles.h>
#include <mote/pipeline.h>
#include <mote/preview.h>
#include <mote/raster.h>
#include <mote/scene.h>
#include <mote/sdl.h>
#include <mote/shader.h>
#include <mote/shader_text.h>
#include <mote/triangles.h>
#include <mote/world.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr int width = 800, height = 450;

void require(bool done, const mote_error &error) {
    if (!done) throw std::runtime_error(error.message);
}

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

template <typename T> owned<T> own(T *object, void (*destroy)(T *), const mote_error &error) {
    require(object != nullptr, error);
    return owned<T>(object, destroy);
}

void draw(const char *path, const mote_image &picture) {
    mote_error error{};
    mote_effect_options options{};
    options.decode_image = mote_image_decode;
    auto effect = own(mote_effect_load(path, &options, &error), mote_effect_release, error);
    auto world = own(mote_world_create(nullptr, &error), mote_world_destroy, error);
    auto raster = own(mote_raster_create(nullptr, &error), mote_raster_destroy, error);

    mote_preview preview = *mote_effect_preview(effect.get());
    require(mote_preview_complete(&preview, effect.get(), nullptr, &error) == MOTE_OK, error);
    mote_world_set_camera(world.get(), &preview.camera);
    mote_seek(world.get(), mote_play(world.get(), effect.get(), nullptr), preview.time);
    const mote_frame *frame = mote_world_draw(world.get(), nullptr);
    require(frame != nullptr, *mote_world_error(world.get()));

    mote_raster_scene scene{};
    std::memcpy(scene.background, preview.background, sizeof scene.background);
    require(mote_raster_draw(raster.get(), frame, &picture, &scene, &error) == MOTE_OK, error);
}

void save(const mote_image &picture, const std::string &path) {
    // A lambda that captures nothing is a C callback. It must not throw.
    auto sink = [](void *file, const void *bytes, size_t size) {
        return static_cast<std::ofstream *>(file)->write(static_cast<const char *>(bytes), size).good();
    };
    std::ofstream file(path, std::ios::binary);
    if (mote_png_encode(&picture, sink, &file, nullptr) != MOTE_OK || !file.flush()) {
        throw std::runtime_error("cannot write " + path);
    }
}

} // namespace

int main(int count, char **words) try {
    if (count != 3) throw std::invalid_argument("usage: host_cpp EFFECT.mote.json PICTURE.png");
    std::vector<uint8_t> pixels(size_t{4} * width * height);
    mote_image picture{width, height, pixels.data()};
    draw(words[1], picture);
    save(picture, words[2]);
    return 0;
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
