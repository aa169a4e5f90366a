# A script: compiles the HLSL file SOURCE into OUTPUT.c, which defines `shader_NAME`. GLSLC makes
# the SPIR-V. DXBC is made too if VKD3D_COMPILER or COMPILE_HLSL names a compiler. With WGSL on, it
# has neither, and names the strings that web/tools/translate_shaders.ts makes of the SPIR-V.
cmake_minimum_required(VERSION 3.21)

# Every compiler gets the same preprocessed text, so none needs to find includes.
execute_process(COMMAND ${GLSLC} -x hlsl -E ${SOURCE} -o ${OUTPUT}.hlsl COMMAND_ERROR_IS_FATAL ANY)
file(READ ${OUTPUT}.hlsl text)
string(REGEX REPLACE "#extension[^\n]*" "" text "${text}")
file(WRITE ${OUTPUT}.hlsl "${text}")

# vkd3d would remark on every #line.
set(ENV{VKD3D_DEBUG} err)
set(ENV{VKD3D_SHADER_DEBUG} err)

set(arrays "")
set(fields "")

# Both formats are little-endian words.
macro(embed format)
  file(READ ${OUTPUT}.${stage}.${format} hex HEX)
  string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words ${hex})
  set(array ${stage}_${format})
  string(APPEND arrays "static const uint32_t ${array}[] = {\n${words}};\n")
  string(APPEND fields "    .${stage}.${format} = ${array},\n"
                       "    .${stage}.${format}_size = sizeof ${array},\n")
endmacro()

macro(compile_stage field prefix glslc_stage)
  set(stage ${field})
  file(REMOVE ${OUTPUT}.${stage}.spirv)
  if(text MATCHES "[^A-Za-z0-9_]${prefix}_main[ \t]*\\(")
    # The binding numbers are those of src/gpu/vulkan/device.h.
    execute_process(
      COMMAND ${GLSLC} -x hlsl -fshader-stage=${glslc_stage} -fentry-point=${prefix}_main
              --target-env=vulkan1.1 -O -fhlsl-iomap -fhlsl-offsets -fubo-binding-base 0
              -ftexture-binding-base 2 -fsampler-binding-base 18 -fuav-binding-base 22
              ${SOURCE} -o ${OUTPUT}.${stage}.spirv
      COMMAND_ERROR_IS_FATAL ANY)
    if(WGSL)
      string(APPEND arrays "extern const char wgsl_${NAME}_${stage}[];\n")
      string(APPEND fields "    .${stage}.wgsl = wgsl_${NAME}_${stage},\n")
    else()
      embed(spirv)
    endif()
    if(VKD3D_COMPILER)
      execute_process(
        COMMAND ${VKD3D_COMPILER} -x hlsl -b dxbc-tpf -p ${prefix}_5_0 -e ${prefix}_main
                -o ${OUTPUT}.${stage}.dxbc ${OUTPUT}.hlsl
        COMMAND_ERROR_IS_FATAL ANY)
      embed(dxbc)
    elseif(COMPILE_HLSL)
      execute_process(
        COMMAND ${WINE} ${COMPILE_HLSL} ${D3DCOMPILER} ${OUTPUT}.hlsl ${prefix}_5_0 ${prefix}_main
                ${OUTPUT}.${stage}.dxbc
        COMMAND_ERROR_IS_FATAL ANY)
      embed(dxbc)
    endif()
  endif()
endmacro()

compile_stage(vertex vs vertex)
compile_stage(pixel ps fragment)
compile_stage(compute cs compute)
if(NOT fields)
  message(FATAL_ERROR "${SOURCE} has none of vs_main, ps_main and cs_main")
endif()

file(WRITE ${OUTPUT}.c "#include \"gpu/gpu.h\"\n\n${arrays}\n"
     "const struct gpu_shader shader_${NAME} = {\n    .name = \"${NAME}\",\n${fields}};\n")
