# w3dr_add_ww3d2(TARGET [HOST_TARGET...]) builds the WW3D2 layer as a static library. It is source
# because it compiles against the engine's own WWMath and WWLib, which the other targets must bring.
# With none, it takes the stand-ins in host/.
function(w3dr_add_ww3d2 target)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/src/*.cpp)
  add_library(${target} STATIC ${sources})
  # Its files are small beside the headers that they share.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
  target_compile_features(${target} PRIVATE cxx_std_11)
  target_include_directories(${target} PUBLIC ${folder} ${folder}/WW3D2)
  target_link_libraries(${target} PUBLIC w3dr::w3dr ${ARGN})
  if(NOT ARGN)
    target_sources(${target} PRIVATE ${folder}/host/host.cpp)
    target_include_directories(${target} PUBLIC ${folder}/host ${folder}/host/WWMath ${folder}/host/WWLib)
  endif()
endfunction()
