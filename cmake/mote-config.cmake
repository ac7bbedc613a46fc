# find_package(mote [COMPONENTS raster gl media import]) defines mote::core, and mote::PART for each component.
# Where both kinds of library are installed it takes the static ones, unless MOTE_SHARED is true.
include(CMakeFindDependencyMacro)

if(MOTE_SHARED OR NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/static")
  set(_mote_linkage shared)
else()
  set(_mote_linkage static)
endif()

if(UNIX AND NOT EMSCRIPTEN)
  set(_mote_static_core_uses Threads)
endif()
set(_mote_static_media_uses PNG JPEG TIFF)
set(_mote_static_import_uses EXPAT ZLIB)

set(_mote_parts core ${mote_FIND_COMPONENTS})
list(TRANSFORM _mote_parts REPLACE "^import$" "media;import")

foreach(_mote_part IN LISTS _mote_parts)
  set(_mote_targets "${CMAKE_CURRENT_LIST_DIR}/${_mote_linkage}/${_mote_part}.cmake")
  if(EXISTS "${_mote_targets}")
    foreach(_mote_package IN LISTS _mote_${_mote_linkage}_${_mote_part}_uses)
      find_dependency(${_mote_package})
    endforeach()
    include("${_mote_targets}")
    set(mote_${_mote_part}_FOUND TRUE)
  elseif(_mote_part STREQUAL "core" OR mote_FIND_REQUIRED_${_mote_part})
    set(mote_NOT_FOUND_MESSAGE "No ${_mote_linkage} library of Mote's part '${_mote_part}' is installed here.")
    set(mote_FOUND FALSE)
    return()
  endif()
endforeach()
