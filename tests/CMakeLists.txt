# One program a folder, since a GPU device and Wine are slow to start. Each NAME.c in it has one
# group of tests, `int test_NAME(void)`; the program runs those named on its command line, or all.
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

function(add_test_program folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  set(groups "")
  foreach(source ${sources})
    get_filename_component(group ${source} NAME_WE)
    string(APPEND groups " X(${group})")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/test_groups.h CONTENT "#define TEST_GROUPS(X)${groups}\n")
  add_executable(test-${folder} main.c ${sources})
  target_include_directories(test-${folder} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  target_link_libraries(test-${folder} PRIVATE w3dr_test_support)
endfunction()

add_test_program(unit)     # needs no GPU
add_test_program(pictures) # draws, on the platform's default back end

add_executable(make-cube fixtures/make_cube.c)
target_link_libraries(make-cube PRIVATE w3dr_forge)
