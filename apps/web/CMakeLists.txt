# The C side of the web viewer. It is plain C, so that lint reads it with the rest.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(w3dr_web OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(w3dr_web PUBLIC w3dr_session)
