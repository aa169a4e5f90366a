if(NOT W3DR_BUILD_APPS)
  return()
endif()
find_path(W3DR_JANSSON_DIR jansson.h REQUIRED)
find_library(W3DR_JANSSON_LIBRARY jansson REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS common/*.c)
add_library(w3dr_common STATIC ${sources})
target_include_directories(w3dr_common PUBLIC .)
target_include_directories(w3dr_common SYSTEM PUBLIC ${W3DR_JANSSON_DIR})
target_link_libraries(w3dr_common PUBLIC w3dr_internal ${W3DR_JANSSON_LIBRARY}
                      $<$<BOOL:${WIN32}>:psapi>)

file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(w3dr ${sources})
target_link_libraries(w3dr PRIVATE w3dr_common)

if(W3DR_BUILD_VIEWER)
  add_subdirectory(viewer)
endif()

if(WIN32)
  enable_language(RC)
  configure_file(../packaging/w3dr.rc.in w3dr.rc @ONLY)
  target_sources(w3dr PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/w3dr.rc)
  target_link_options(w3dr PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
  if(W3DR_BUILD_VIEWER)
    target_sources(w3dr-view PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/w3dr.rc)
    target_link_options(w3dr-view PRIVATE "$<$<BOOL:${MSVC}>:/MANIFEST:NO;/ENTRY:mainCRTStartup>")
    set_target_properties(w3dr-view PROPERTIES WIN32_EXECUTABLE ON) # it opens no console
  endif()
endif()
