# The importers of foreign formats.
if(NOT TARGET mote::media)
  message(FATAL_ERROR "MOTE_IMPORT needs MOTE_MEDIA, for textures")
endif()
find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
# A shared core does not export these.
set(base asset_root.c data_uri.c decimal.c memory.c system/posix.c system/windows.c unicode.c words.c)
list(TRANSFORM base PREPEND ${PROJECT_SOURCE_DIR}/src/base/)

mote_library(import ${sources} ${base})
target_link_libraries(mote_import PUBLIC mote::core PRIVATE mote::media EXPAT::EXPAT ZLIB::ZLIB)
