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

# The main of programs that are written against WW3D2, and how scripts/ww3d2.sh builds one.
if(W3DR_BUILD_WW3D2)
  add_library(ww3d2_harness STATIC harness/harness.cpp harness/png.c)
  target_compile_features(ww3d2_harness PUBLIC cxx_std_17)
  target_include_directories(ww3d2_harness PUBLIC harness)
  target_include_directories(ww3d2_harness SYSTEM PRIVATE ${W3DR_STB_DIR})
  target_link_libraries(ww3d2_harness PUBLIC ww3d2)
  if(W3DR_SANITIZE)
    set(sanitize "-fsanitize=${W3DR_SANITIZE}\n-fno-sanitize-recover=all\n")
  endif()
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/ww3d2-arguments CONTENT
       "${CMAKE_CXX_COMPILER}
-I$<JOIN:$<TARGET_PROPERTY:ww3d2,INTERFACE_INCLUDE_DIRECTORIES>,\n-I>
${sanitize}-O2
$<TARGET_FILE:ww3d2_harness>
$<TARGET_FILE:ww3d2>
$<TARGET_FILE:w3dr_static>
$<TARGET_LINKER_FILE:ZLIB::ZLIB>
$<IF:$<PLATFORM_ID:Windows>,-static\n-ld3d11\n-ldxgi\n-ldxguid\n-luuid,-ldl>
")
endif()
