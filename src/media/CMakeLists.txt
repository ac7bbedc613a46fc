# Image and mesh files. libtiff 4.5 is the first that can be kept quiet without a global handler.
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

mote_library(media avcodec.c decode.c isolation.c jpeg.c libraries.c mesh_damage.c meshes.c png.c stb.c tiff.c webp.c)
target_link_libraries(mote_media PUBLIC mote::core PRIVATE PNG::PNG JPEG::JPEG TIFF::TIFF ${CMAKE_DL_LIBS})

# These have no CMake package.
foreach(library webpdemux webp exif)
  find_library(MOTE_${library}_LIBRARY ${library} REQUIRED)
  target_link_libraries(mote_media PRIVATE ${MOTE_${library}_LIBRARY})
endforeach()

# stb_image is only a header. libavcodec and Assimp are not linked, but loaded when a file needs them.
foreach(header webp/demux.h libexif/exif-data.h stb_image.h libavcodec/avcodec.h assimp/cimport.h)
  string(MAKE_C_IDENTIFIER MOTE_${header}_FOLDER folder)
  find_path(${folder} ${header} PATH_SUFFIXES stb ffmpeg REQUIRED)
  target_include_directories(mote_media SYSTEM PRIVATE ${${folder}})
endforeach()

find_package(assimp REQUIRED)
set(assimp_file $<TARGET_SONAME_FILE_NAME:assimp::assimp>)
if(WIN32)
  set(assimp_file $<TARGET_FILE_NAME:assimp::assimp>)
endif()
set_source_files_properties(meshes.c PROPERTIES COMPILE_DEFINITIONS
  "MOTE_ASSIMP_FILE=\"${assimp_file}\";MOTE_ASSIMP_KEEPS_AXES=$<VERSION_LESS:${assimp_VERSION},5.3>")
