# Image files. libtiff 4.5 is the first that can be kept quiet without a global handler.
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

mote_library(media decode.c jpeg.c png.c tiff.c)
target_link_libraries(mote_media PUBLIC mote::core PRIVATE PNG::PNG JPEG::JPEG TIFF::TIFF)
