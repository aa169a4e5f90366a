# The GPU layer, and the shaders that are compiled into the library.
find_program(W3DR_GLSLC glslc HINTS $ENV{VULKAN_SDK}/Bin REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/gpu/*.c src/gpu/null/*.c)
target_sources(w3dr_objects PRIVATE ${sources})

if(W3DR_VULKAN AND NOT EMSCRIPTEN)
  find_path(W3DR_VULKAN_DIR vulkan/vulkan_core.h HINTS $ENV{VULKAN_SDK}/Include REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS src/gpu/vulkan/*.c)
  target_sources(w3dr_objects PRIVATE ${sources})
  target_include_directories(w3dr_objects SYSTEM PUBLIC ${W3DR_VULKAN_DIR})
else()
  set_source_files_properties(src/gpu/device.c PROPERTIES COMPILE_DEFINITIONS W3DR_NO_VULKAN)
endif()

if(EMSCRIPTEN)
  include(cmake/webgpu.cmake)
endif()

if(WIN32)
  file(GLOB sources CONFIGURE_DEPENDS src/gpu/d3d11/*.c)
  target_sources(w3dr_objects PRIVATE ${sources})
  target_link_libraries(w3dr_objects PUBLIC d3d11 dxgi dxguid)
  set(W3DR_D3DCOMPILER "" CACHE STRING "Microsoft's d3dcompiler_47.dll, for a cross build to run under Wine")
  if(CMAKE_CROSSCOMPILING AND NOT W3DR_D3DCOMPILER)
    find_program(W3DR_VKD3D_COMPILER vkd3d-compiler REQUIRED)
    set(dxbc_option -DVKD3D_COMPILER=${W3DR_VKD3D_COMPILER})
  elseif(CMAKE_CROSSCOMPILING)
    # Wine and the DLL are 64-bit, whatever the build is for.
    find_program(W3DR_WINE wine64 REQUIRED)
    set(compile_hlsl ${PROJECT_BINARY_DIR}/compile-hlsl.exe)
    add_custom_command(OUTPUT ${compile_hlsl} DEPENDS tools/compile_hlsl.c VERBATIM
      COMMAND x86_64-w64-mingw32-gcc -municode ${PROJECT_SOURCE_DIR}/tools/compile_hlsl.c -o ${compile_hlsl})
    add_custom_target(w3dr-compile-hlsl DEPENDS ${compile_hlsl})
    set(dxbc_option -DWINE=${W3DR_WINE} -DCOMPILE_HLSL=${compile_hlsl} -DD3DCOMPILER=${W3DR_D3DCOMPILER})
  else()
    add_executable(w3dr-compile-hlsl tools/compile_hlsl.c)
    target_link_options(w3dr-compile-hlsl PRIVATE $<$<BOOL:${MINGW}>:-municode>)
    set(dxbc_option -DCOMPILE_HLSL=$<TARGET_FILE:w3dr-compile-hlsl> -DD3DCOMPILER=d3dcompiler_47.dll)
  endif()
endif()

# Gives `target` a `shader_NAME` for each NAME.hlsl in `folder`, and `header`, which declares them.
function(w3dr_add_shaders target folder header)
  file(GLOB shaders CONFIGURE_DEPENDS ${folder}/*.hlsl)
  file(GLOB includes CONFIGURE_DEPENDS ${folder}/*.h ${folder}/*.hlsli)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compile_shader.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/shaders)
  set(declarations "")
  set(compiled "")
  foreach(shader ${shaders})
    get_filename_component(name ${shader} NAME_WE)
    string(APPEND declarations "extern const struct gpu_shader shader_${name};\n")
    add_custom_command(
      OUTPUT ${output}/${name}.c
      COMMAND ${CMAKE_COMMAND} -DSOURCE=${shader} -DNAME=${name} -DOUTPUT=${output}/${name}
              -DGLSLC=${W3DR_GLSLC} ${dxbc_option} -DWGSL=${EMSCRIPTEN} -P ${script}
      DEPENDS ${shader} ${includes} ${script} $<TARGET_NAME_IF_EXISTS:w3dr-compile-hlsl>
      COMMENT "Compiling shader ${name}" VERBATIM)
    list(APPEND compiled ${output}/${name}.c)
  endforeach()
  target_sources(${target} PRIVATE ${compiled})
  if(EMSCRIPTEN)
    w3dr_add_wgsl(${target} ${output}/${header}.wgsl.c ${compiled})
  endif()
  file(CONFIGURE OUTPUT ${output}/${header}
       CONTENT "#pragma once\n#include \"gpu/gpu.h\"\n\n${declarations}")
  target_include_directories(${target} PUBLIC ${output})
endfunction()

w3dr_add_shaders(w3dr_objects ${PROJECT_SOURCE_DIR}/shaders shader_code.h)
w3dr_add_shaders(w3dr_objects ${PROJECT_SOURCE_DIR}/src/gpu/shaders gpu_shader_code.h)
