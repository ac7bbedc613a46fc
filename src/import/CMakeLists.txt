# The importers of foreign formats. Without mote::media they need no library, and read only the formats that need none.
file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)

# A shared core does not export these.
set(base asset_root.c data_uri.c decimal.c memory.c system/none.c system/posix.c system/windows.c unicode.c words.c)
list(TRANSFORM base PREPEND ${PROJECT_SOURCE_DIR}/src/base/)

if(NOT TARGET mote::media)
  list(FILTER sources EXCLUDE REGEX "import/(art_(libraries|meshes)\\.c|designer/(pex|plist|binary_plist|xml)\\.c|pixi/atlases\\.c|(godot|unity)/[a-z_]+\\.c)$")
  mote_library(import ${sources} ${base})
  target_link_libraries(mote_import PUBLIC mote::core)
  return()
endif()

find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)
find_path(MOTE_PLIST_FOLDER plist/plist.h REQUIRED)
find_library(MOTE_PLIST_LIBRARY plist-2.0 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(YAML REQUIRED yaml-0.1)

list(FILTER sources EXCLUDE REGEX "art_alone\\.c$")
mote_library(import ${sources} ${base})
target_compile_definitions(mote_import PRIVATE MOTE_IMPORT_LIBRARIES)
target_link_libraries(mote_import PUBLIC mote::core PRIVATE mote::media EXPAT::EXPAT ZLIB::ZLIB)
target_include_directories(mote_import SYSTEM PRIVATE ${YAML_INCLUDE_DIRS})
target_link_libraries(mote_import PRIVATE ${YAML_LINK_LIBRARIES})
target_include_directories(mote_import SYSTEM PRIVATE ${MOTE_PLIST_FOLDER})
target_link_libraries(mote_import PRIVATE ${MOTE_PLIST_LIBRARY})
