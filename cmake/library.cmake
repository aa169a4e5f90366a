# The library, compiled once. w3dr_internal links it with its inner headers in reach, for this
# project's own programs and tests; install.cmake makes the libraries that others link.
find_package(ZLIB REQUIRED)
find_path(W3DR_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS
     src/base/*.c src/files/*.c src/formats/*.c src/assets/*.c src/scene/*.c src/scene/*/*.c
     src/game/*.c src/game/*/*.c src/resources/*.c src/draw/*.c src/api/*.c
     src/render/*.c src/render/*/*.c src/inspect/*.c src/export/*.c)
add_library(w3dr_objects OBJECT ${sources})
target_include_directories(w3dr_objects PUBLIC include src shaders)
target_include_directories(w3dr_objects SYSTEM PUBLIC ${W3DR_STB_DIR})
target_link_libraries(w3dr_objects PUBLIC ZLIB::ZLIB ${CMAKE_DL_LIBS} $<$<NOT:$<BOOL:${WIN32}>>:m>)

include(cmake/gpu.cmake)

add_library(w3dr_internal STATIC)
target_link_libraries(w3dr_internal PUBLIC w3dr_objects)
