# The WebGPU back end: its C, its TypeScript as a library for Emscripten's linker, and the translator
# of shaders. The tools are those of web/package.json.
find_program(W3DR_NODE node REQUIRED)
set(web_tools ${PROJECT_SOURCE_DIR}/web/tools)
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/web/node_modules)
  message(FATAL_ERROR "Run `npm ci` in ${PROJECT_SOURCE_DIR}/web first, or build with `./run web`")
endif()

file(GLOB sources CONFIGURE_DEPENDS src/gpu/webgpu/*.c)
target_sources(w3dr_objects PRIVATE ${sources})

# Gives `target` the WGSL of the shaders whose C files follow, all in `output`, since the translator
# takes longer to start than to work.
function(w3dr_add_wgsl target output)
  set(tools ${w3dr_SOURCE_DIR}/web/tools)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${W3DR_NODE} ${tools}/translate_shaders.ts ${output} ${ARGN}
    DEPENDS ${ARGN} ${tools}/translate_shaders.ts ${tools}/wgsl.ts
            ${w3dr_SOURCE_DIR}/src/gpu/webgpu/reflection.ts
    COMMENT "Translating shaders to WGSL" VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS src/gpu/webgpu/*.ts)
set(script ${PROJECT_BINARY_DIR}/webgpu)
add_custom_command(
  OUTPUT ${script}.pre.js ${script}.library.js
  COMMAND ${W3DR_NODE} ${web_tools}/bundle_backend.ts ${script}
  DEPENDS ${sources} ${web_tools}/bundle_backend.ts
  COMMENT "Bundling the WebGPU back end's script" VERBATIM)
add_custom_target(w3dr_webgpu_script DEPENDS ${script}.pre.js ${script}.library.js)

# For other projects. Nothing is installed, since a program needs the script too.
add_library(w3dr_static STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:w3dr_objects>)
target_link_libraries(w3dr_static PRIVATE ZLIB::ZLIB)
target_include_directories(w3dr_static INTERFACE include)
add_library(w3dr::w3dr ALIAS w3dr_static)

# Makes `target` a module for a browser: NAME.js, whose default export makes an instance, and NAME.wasm.
function(w3dr_link_for_browser target)
  set(script ${w3dr_BINARY_DIR}/webgpu)
  add_dependencies(${target} w3dr_webgpu_script)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script}.pre.js ${script}.library.js)
  target_link_options(${target} PRIVATE --extern-pre-js=${script}.pre.js
                      --js-library=${script}.library.js
                      -sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                      -sDYNAMIC_EXECUTION=0)
endfunction()
