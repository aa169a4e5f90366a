# The libraries that others link, w3dr::w3dr (static) and w3dr::shared, and what is installed.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  # One object whose inner names are local, so that they cannot clash with an application's.
  set(object ${PROJECT_BINARY_DIR}/w3dr.o)
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_LINKER} -r $<TARGET_OBJECTS:w3dr_objects> -o ${object}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=w3dr_* ${object}
    DEPENDS w3dr_objects $<TARGET_OBJECTS:w3dr_objects>
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(w3dr_static STATIC ${object})
else()
  add_library(w3dr_static STATIC $<TARGET_OBJECTS:w3dr_objects>)
endif()
add_library(w3dr_shared SHARED $<TARGET_OBJECTS:w3dr_objects>)

if(WIN32)
  # A DLL exports what the public headers declare.
  file(GLOB headers include/w3dr/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports "EXPORTS\n")
  foreach(header ${headers})
    file(STRINGS ${header} declarations REGEX "^W3DR_API")
    string(REGEX MATCHALL "w3dr_[a-z0-9_]+\\(" functions "${declarations}")
    string(APPEND exports ${functions})
  endforeach()
  string(REPLACE "(" "\n" exports "${exports}")
  file(CONFIGURE OUTPUT w3dr.def CONTENT "${exports}")
  target_sources(w3dr_shared PRIVATE ${PROJECT_BINARY_DIR}/w3dr.def)
endif()

get_target_property(dependencies w3dr_objects LINK_LIBRARIES)
foreach(library w3dr_static w3dr_shared)
  target_link_libraries(${library} PRIVATE ${dependencies})
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME w3dr LINKER_LANGUAGE C)
endforeach()
set_target_properties(w3dr_static PROPERTIES EXPORT_NAME w3dr)
set_target_properties(w3dr_shared PROPERTIES EXPORT_NAME shared VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR})
if(MSVC) # the DLL's import library is w3dr.lib too
  set_target_properties(w3dr_static PROPERTIES OUTPUT_NAME w3dr_static)
endif()
add_library(w3dr::w3dr ALIAS w3dr_static)
add_library(w3dr::shared ALIAS w3dr_shared)

if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(w3dr_shared w3dr_internal PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/w3dr)
install(TARGETS w3dr_static w3dr_shared EXPORT w3dr-targets)
install(DIRECTORY include/w3dr TYPE INCLUDE)
if(TARGET w3dr_scene_file)
  install(TARGETS w3dr_scene_file EXPORT w3dr-targets)
  install(DIRECTORY apps/common/include/w3dr TYPE INCLUDE)
endif()
install(EXPORT w3dr-targets NAMESPACE w3dr:: DESTINATION ${package_folder})
write_basic_package_version_file(w3dr-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ww3d2 DESTINATION ${package_folder} PATTERN .clang-* EXCLUDE)
install(FILES packaging/w3dr-config.cmake ${PROJECT_BINARY_DIR}/w3dr-config-version.cmake
        DESTINATION ${package_folder})

# Paths lead from the file itself, so it is right for any --prefix.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(WIN32)
  set(pc_private "-lz -ld3d11 -ldxgi -ldxguid -luuid")
else()
  set(pc_private "-lz -lm -ldl")
endif()
configure_file(packaging/w3dr.pc.in w3dr.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/w3dr.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)

if(TARGET w3dr)
  install(TARGETS w3dr)
endif()
if(TARGET w3dr-view)
  install(TARGETS w3dr-view)
endif()
if(WIN32 OR NOT TARGET w3dr)
  return()
endif()

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES packaging/w3dr.bash DESTINATION ${data}/bash-completion/completions RENAME w3dr)
install(FILES packaging/w3dr.xml DESTINATION ${data}/mime/packages)
install(FILES packaging/w3dr.thumbnailer DESTINATION ${data}/thumbnailers)
if(TARGET w3dr-view)
  install(FILES packaging/w3dr-view.desktop DESTINATION ${data}/applications)
  install(FILES packaging/w3dr.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
endif()
if(NOT CMAKE_CROSSCOMPILING)
  install(CODE "set(w3dr \"$<TARGET_FILE:w3dr>\")
                set(version ${PROJECT_VERSION})
                set(page \"${PROJECT_BINARY_DIR}/w3dr.1\")
                include(\"${PROJECT_SOURCE_DIR}/packaging/man_page.cmake\")")
  install(FILES ${PROJECT_BINARY_DIR}/w3dr.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
