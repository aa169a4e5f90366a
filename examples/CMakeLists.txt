# The examples use the public headers only. scripts/test-examples.sh runs them.
if(NOT W3DR_BUILD_EXAMPLES)
  return()
endif()

add_executable(example-minimal minimal.c)
target_link_libraries(example-minimal PRIVATE w3dr::w3dr)

if(WIN32)
  add_executable(example-embed embed_d3d11.c yard.c)
  target_link_libraries(example-embed PRIVATE w3dr::w3dr d3d11 d3dcompiler)
else()
  find_package(Vulkan REQUIRED)
  foreach(shader host.vert host.frag)
    add_custom_command(
      OUTPUT ${shader}.inc DEPENDS ${shader} VERBATIM
      COMMAND ${W3DR_GLSLC} -mfmt=num ${CMAKE_CURRENT_SOURCE_DIR}/${shader} -o ${shader}.inc)
  endforeach()
  add_executable(example-embed embed_vulkan.c yard.c host.vert.inc host.frag.inc)
  target_include_directories(example-embed PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(example-embed PRIVATE w3dr::w3dr Vulkan::Vulkan)
endif()
