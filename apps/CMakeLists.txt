if(NOT W3DR_BUILD_APPS)
  return()
endif()
find_path(W3DR_JANSSON_DIR jansson.h REQUIRED)
find_library(W3DR_JANSSON_LIBRARY jansson REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS common/*.c)
add_library(w3dr_common STATIC ${sources})
target_include_directories(w3dr_common PUBLIC . common/include)
target_include_directories(w3dr_common SYSTEM PUBLIC ${W3DR_JANSSON_DIR})
target_link_libraries(w3dr_common PUBLIC w3dr_internal ${W3DR_JANSSON_LIBRARY}
                      $<$<BOOL:${WIN32}>:psapi>)

# Scene files for other programs. As in the library itself, inner names are local where they can be.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/w3dr_scene_file.o)
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_LINKER} -r -u w3dr_scene_file_open $<TARGET_FILE:w3dr_common>
            "$<FILTER:$<TARGET_OBJECTS:w3dr_objects>,INCLUDE,/src/base/>" -o ${object}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=w3dr_scene_file_* ${object}
    DEPENDS w3dr_common w3dr_objects $<TARGET_OBJECTS:w3dr_objects>
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(w3dr_scene_file STATIC ${object})
else()
  add_library(w3dr_scene_file STATIC ${sources})
  target_include_directories(w3dr_scene_file PRIVATE $<TARGET_PROPERTY:w3dr_common,INCLUDE_DIRECTORIES>)
  target_include_directories(w3dr_scene_file SYSTEM PRIVATE ${W3DR_STB_DIR})
endif()
set_target_properties(w3dr_scene_file PROPERTIES LINKER_LANGUAGE C EXPORT_NAME scene_file)
target_include_directories(w3dr_scene_file INTERFACE
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/common/include>)
target_link_libraries(w3dr_scene_file INTERFACE w3dr_static $<BUILD_INTERFACE:${W3DR_JANSSON_LIBRARY}>
                      $<INSTALL_INTERFACE:jansson> $<$<BOOL:${WIN32}>:psapi>)
add_library(w3dr::scene_file ALIAS w3dr_scene_file)

file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(w3dr ${sources})
target_link_libraries(w3dr PRIVATE w3dr_common)

add_subdirectory(session)
add_subdirectory(web)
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
