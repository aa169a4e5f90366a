# Language, warnings and sanitizers, for every target of this project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${W3DR_STRICT})

if(WIN32)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS NOMINMAX WIN32_LEAN_AND_MEAN)
else()
  add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
endif()

if(MSVC)
  add_compile_options(/W3 /utf-8)
else()
  add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2 -Wundef
    -Wno-missing-field-initializers
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    # Nothing reads errno after maths, and without it a square root is one instruction. Fused
    # multiply-adds would make frames differ between processors.
    -fno-math-errno -ffp-contract=off)
endif()

if(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  # WGSL comes as long strings. The other is a rule of C++20, and our constants are enumerators.
  add_compile_options(-Wno-overlength-strings -Wno-enum-float-conversion)
  add_link_options(-Wno-version-check) # conda-forge has no Binaryen of the very release it names
endif()

# emcc takes longer to start than most files take to compile, so Clang is run with its flags.
if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags -sSUPPORT_LONGJMP=wasm OUTPUT_VARIABLE flags
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config LLVM_ROOT OUTPUT_VARIABLE llvm
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE <CMAKE_C_COMPILER> "\"${llvm}/clang\" ${flags}" CMAKE_C_COMPILE_OBJECT
         "${CMAKE_C_COMPILE_OBJECT}")
endif()

if(W3DR_SANITIZE)
  add_compile_options(-fsanitize=${W3DR_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${W3DR_SANITIZE})
endif()
