if(TARGET mote::media)
  find_package(PNG REQUIRED)
  find_package(JPEG REQUIRED)
  find_package(TIFF REQUIRED)
  mote_test(media images.c LIBRARIES mote::media PNG::PNG JPEG::JPEG TIFF::TIFF ${MOTE_webp_LIBRARY})
  # A shared library hides what isolation.c defines.
  mote_test(media_meshes meshes.c ${PROJECT_SOURCE_DIR}/src/media/isolation.c LIBRARIES mote::media)
endif()
