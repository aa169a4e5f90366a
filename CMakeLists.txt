cmake_minimum_required(VERSION 3.21)

file(STRINGS include/w3dr/base.h version_lines REGEX "^#define W3DR_VERSION_")
string(REGEX MATCHALL " [0-9]+" version "${version_lines}")
list(TRANSFORM version STRIP)
list(JOIN version . version)
project(w3dr VERSION ${version} LANGUAGES C
        DESCRIPTION "A renderer for Westwood 3D models, dazzles and maps")

option(W3DR_BUILD_APPS "Build the w3dr command" ${PROJECT_IS_TOP_LEVEL})
option(W3DR_BUILD_VIEWER "Build w3dr-view" ${W3DR_BUILD_APPS})
option(W3DR_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(W3DR_BUILD_TESTS "Build the tests" OFF)
option(W3DR_BUILD_FUZZER "Build the libFuzzer program; needs Clang" OFF)
option(W3DR_STRICT "Treat warnings as errors" OFF)
set(W3DR_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/compiler.cmake)
include(cmake/library.cmake)

enable_testing()
foreach(folder tools apps examples tests fuzz)
  add_subdirectory(${folder})
endforeach()
include(cmake/install.cmake)
