# What the web build makes beside the library. The target `web` is what `./run web` builds.
add_custom_target(web)
add_dependencies(web w3dr_internal)
include(site.cmake)

# A program with a main, for tools/programs. JSPI lets it wait for the GPU as it does natively.
function(run_in_browser target)
  w3dr_link_for_browser(${target})
  target_link_options(${target} PRIVATE -sJSPI -Wno-experimental -sINVOKE_RUN=0 -sENVIRONMENT=worker
                      -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV)
endfunction()

if(TARGET w3dr)
  run_in_browser(w3dr)
endif()

if(TARGET test-pictures)
  run_in_browser(test-pictures)
  # -O2 would only cost time. The wrapper is in tests/browser/webgpu.c.
  target_link_options(test-pictures PRIVATE -O1 -sSUPPORT_LONGJMP=wasm -Wl,--wrap=webgpu_js_block)
endif()
