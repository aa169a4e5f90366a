# Writers for the formats that w3dr reads. Tests, fuzzers and the demo make their assets with them.
file(GLOB sources CONFIGURE_DEPENDS forge/*.c)
add_library(w3dr_forge STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(w3dr_forge PUBLIC .)
target_link_libraries(w3dr_forge PUBLIC w3dr_internal)
