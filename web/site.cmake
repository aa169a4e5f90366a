# The page and the element: the C of apps/web as one module, and the scripts round it.
add_executable(w3dr-web)
target_link_libraries(w3dr-web PRIVATE w3dr_web)
w3dr_link_for_browser(w3dr-web)
target_link_options(w3dr-web PRIVATE --no-entry -sENVIRONMENT=worker
                    -sEXPORTED_FUNCTIONS=_web_create,_web_ask,_web_destroy,_free
                    -sEXPORTED_RUNTIME_METHODS=FS,MEMFS,ENV,UTF8ToString,stringToNewUTF8)

add_custom_target(site ${W3DR_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/tools/build_site.ts
                  ${PROJECT_BINARY_DIR} ${PROJECT_VERSION}
                  COMMENT "Building the site and the npm package" VERBATIM)
add_dependencies(site w3dr-web)
add_dependencies(web site)

# Programs for Node that write the tests' assets.
add_custom_target(site-fixtures)
foreach(name mod figure)
  add_executable(make-${name} EXCLUDE_FROM_ALL ../tests/fixtures/make_${name}.c)
  target_link_libraries(make-${name} PRIVATE w3dr_forge)
  target_link_options(make-${name} PRIVATE -O0 -sNODERAWFS -sSTACK_SIZE=1MB)
  add_dependencies(site-fixtures make-${name})
endforeach()
