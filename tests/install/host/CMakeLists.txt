# Someone else's project. With MOTE_REPOSITORY it fetches Mote; without, it finds an installed one.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C)

if(MOTE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(mote GIT_REPOSITORY ${MOTE_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(mote)
  add_executable(golden ${GOLDEN})
  target_link_libraries(golden PRIVATE mote::core)
else()
  find_package(mote 1 REQUIRED COMPONENTS raster gl media import)
  add_executable(parts parts.c)
  target_link_libraries(parts PRIVATE mote::raster mote::gl mote::media mote::import)
endif()

add_executable(core core.c)
target_link_libraries(core PRIVATE mote::core)
