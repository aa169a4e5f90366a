# The examples use the public headers only. scripts/test-examples.sh runs them.
if(NOT W3DR_BUILD_EXAMPLES)
  return()
endif()

add_executable(example-minimal minimal.c)
target_link_libraries(example-minimal PRIVATE w3dr::w3dr)

if(WIN32)
  add_executable(example-embed embed_d3d11.c yard.c)
  target_link_libraries(example-embed PRIVATE w3dr::w3dr d3d11 d3dcompiler)
elseif(W3DR_VULKAN)
  find_package(Vulkan REQUIRED)
  foreach(shader host.vert host.frag)
    # Compiled now, so that editors and linters find what embed_vulkan.c includes.
    configure_file(${shader} ${shader} COPYONLY)
    execute_process(COMMAND ${W3DR_GLSLC} -mfmt=num ${shader} -o ${shader}.inc
                    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  add_executable(example-embed embed_vulkan.c yard.c)
  target_include_directories(example-embed PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(example-embed PRIVATE w3dr::w3dr Vulkan::Vulkan)
endif()

add_library(skirmish STATIC skirmish_art.c skirmish_frame.c skirmish_rules.c)
target_link_libraries(skirmish PUBLIC w3dr::w3dr)
add_executable(example-skirmish-picture skirmish_picture.c)
target_link_libraries(example-skirmish-picture PRIVATE skirmish)
if(W3DR_BUILD_VIEWER) # which has found GLFW
  add_executable(example-skirmish skirmish_window.c)
  target_include_directories(example-skirmish SYSTEM PRIVATE ${W3DR_GLFW_DIR})
  target_link_libraries(example-skirmish PRIVATE skirmish ${W3DR_GLFW_LIBRARY})
endif()

if(TARGET w3dr::scene_file)
  add_executable(example-scene-file scene_file.c)
  target_link_libraries(example-scene-file PRIVATE w3dr::scene_file)
endif()

if(W3DR_BUILD_WW3D2)
  add_executable(example-patrol patrol.cpp)
  target_link_libraries(example-patrol PRIVATE ww3d2_harness)
endif()
