# One program a folder, since a GPU device and Wine are slow to start. Each NAME.c in it has one
# group of tests, `int test_NAME(void)`; the program runs those named on its command line, or all.
# CTest knows each group as FOLDER/NAME, and each test that is a script as script/NAME.
if(NOT W3DR_BUILD_TESTS)
  return()
endif()
find_path(CMOCKA_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY NAMES cmocka cmocka-static REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(w3dr_test_support STATIC ${sources})
target_include_directories(w3dr_test_support PUBLIC .)
target_include_directories(w3dr_test_support SYSTEM PUBLIC ${CMOCKA_DIR})
target_link_libraries(w3dr_test_support PUBLIC w3dr_forge w3dr_demo ${CMOCKA_LIBRARY})
target_compile_definitions(w3dr_test_support PRIVATE SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/scratch")

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/scratch)

if(EMSCRIPTEN)
  target_compile_definitions(w3dr_test_support PUBLIC _UINTPTR_T) # or cmocka defines its own
endif()

function(add_test_program folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${ARGN})
  set(groups "")
  foreach(source ${sources})
    get_filename_component(group ${source} NAME_WE)
    string(APPEND groups " X(${group})")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/test_groups.h CONTENT "#define TEST_GROUPS(X)${groups}\n")
  add_executable(test-${folder} main.c ${sources})
  target_include_directories(test-${folder} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  target_link_libraries(test-${folder} PRIVATE w3dr_test_support)
  foreach(source ${sources})
    get_filename_component(group ${source} NAME_WE)
    add_test(NAME ${folder}/${group} COMMAND test-${folder} ${group}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${folder}/${group} PROPERTIES LABELS ${folder})
  endforeach()
endfunction()

if(EMSCRIPTEN)
  set(only_in_a_browser browser/*.c)
endif()
add_test_program(pictures ${only_in_a_browser}) # draws, on the platform's default back end
w3dr_add_shaders(test-pictures ${CMAKE_CURRENT_SOURCE_DIR}/shaders test_shader_code.h)
if(EMSCRIPTEN)
  return()
endif()

add_test_program(unit) # needs no GPU
target_sources(test-unit PRIVATE ../apps/common/windows_shell.c)
target_include_directories(test-unit PRIVATE ../apps)

if(W3DR_BUILD_APPS)
  add_executable(test-scene-file scene_file.c)
  target_link_libraries(test-scene-file PRIVATE w3dr_common w3dr_test_support)
  add_test(NAME unit/scene_file COMMAND test-scene-file)
  add_executable(test-session session.c)
  target_link_libraries(test-session PRIVATE w3dr_session w3dr_common w3dr_test_support)
  add_test(NAME unit/session COMMAND test-session)
  set_tests_properties(unit/scene_file unit/session PROPERTIES LABELS unit)
endif()

add_executable(make-cube fixtures/make_cube.c)
target_link_libraries(make-cube PRIVATE w3dr_forge)
add_executable(make-mod fixtures/make_mod.c)
target_link_libraries(make-mod PRIVATE w3dr_forge)
add_executable(make-figure fixtures/make_figure.c)
target_link_libraries(make-figure PRIVATE w3dr_forge)
add_executable(make-puppet fixtures/make_puppet.c)
target_link_libraries(make-puppet PRIVATE w3dr_forge)
add_executable(make-island fixtures/make_island.c)
target_link_libraries(make-island PRIVATE w3dr_forge)
add_executable(make-archive fixtures/make_archive.c)
target_link_libraries(make-archive PRIVATE w3dr_forge)

if(W3DR_BUILD_WW3D2)
  add_executable(make-rover fixtures/make_rover.c)
  target_link_libraries(make-rover PRIVATE w3dr_forge)
  file(GLOB sources CONFIGURE_DEPENDS ww3d2/*.cpp)
  add_executable(test-ww3d2 ${sources})
  target_include_directories(test-ww3d2 SYSTEM PRIVATE ${CMOCKA_DIR})
  target_link_libraries(test-ww3d2 PRIVATE ww3d2_harness ${CMOCKA_LIBRARY})
endif()

# The embedding example as a host whose depth buffer cannot be read.
if(TARGET example-embed)
  find_package(Vulkan QUIET) # the example's own target for it is not seen from here
  get_target_property(sources example-embed SOURCES)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/examples/)
  add_executable(embed-unreadable-depth ${sources} fixtures/unreadable_depth.c)
  list(FILTER sources INCLUDE REGEX "/embed_[^/]*$")
  set_source_files_properties(${sources} PROPERTIES
                              COMPILE_DEFINITIONS yard_draw=draw_with_unreadable_depth)
  target_include_directories(embed-unreadable-depth PRIVATE ${PROJECT_BINARY_DIR}/examples)
  get_target_property(libraries example-embed LINK_LIBRARIES)
  list(REMOVE_ITEM libraries w3dr::w3dr) # the forge brings the library
  target_link_libraries(embed-unreadable-depth PRIVATE w3dr_forge ${libraries})
endif()

function(add_script_test name)
  add_test(NAME script/${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/test-${name}.sh ${ARGN})
  set_tests_properties(script/${name} PROPERTIES LABELS script
                       ENVIRONMENT W3DR_BUILD=${PROJECT_BINARY_DIR})
endfunction()

if(NOT WIN32)
  if(W3DR_BUILD_APPS)
    foreach(name check cli units files extract export overview outputs bad-input)
      add_script_test(${name} $<TARGET_FILE:w3dr>)
    endforeach()
  endif()
  if(TARGET example-embed)
    add_script_test(examples)
  endif()
  if(TARGET test-ww3d2 AND W3DR_BUILD_APPS)
    add_script_test(ww3d2)
  endif()
  if(TARGET w3dr-view)
    add_script_test(viewer vulkan)
  endif()
endif()
