# Writers for the formats that w3dr reads. Tests, fuzzers and the demo make their assets with them.
file(GLOB sources CONFIGURE_DEPENDS forge/*.c)
add_library(w3dr_forge STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(w3dr_forge PUBLIC .)
target_link_libraries(w3dr_forge PUBLIC w3dr_internal)

# The demo's generator, which the viewer links, and the program that writes its folder.
file(GLOB sources CONFIGURE_DEPENDS demo/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(w3dr_demo STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(w3dr_demo PUBLIC w3dr_forge)
if(W3DR_BUILD_APPS)
  add_executable(w3dr-demo demo/main.c)
  target_link_libraries(w3dr-demo PRIVATE w3dr_demo)
endif()
