# One file compiled twice under a host's options: as the host's own, and as Mote's.
cmake_minimum_required(VERSION 3.21)
project(float_rules LANGUAGES C)
add_compile_options(${HOST_OPTIONS})
include(../../../cmake/targets.cmake)

add_library(host OBJECT probe.c)
add_library(mote OBJECT probe.c)
mote_configure(mote)
