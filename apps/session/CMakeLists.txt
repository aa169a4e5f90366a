# All of the viewer but its face.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(w3dr_session STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(w3dr_session PUBLIC w3dr_common w3dr_demo)
