# The battle that `./run bench` measures; see docs/performance.md.
if(NOT W3DR_BUILD_APPS OR NOT UNIX)
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(w3dr-battle ${sources})
target_link_libraries(w3dr-battle PRIVATE w3dr_demo -pthread)
