# The toolchain of the cross build. scripts/common-windows.sh fills build-tools.
set(CMAKE_SYSTEM_NAME Windows)
set(W3DR_MINGW x86_64 CACHE STRING "The processor to build for: x86_64 or i686")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES W3DR_MINGW)
set(CMAKE_SYSTEM_PROCESSOR ${W3DR_MINGW})
set(CMAKE_C_COMPILER ${W3DR_MINGW}-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${W3DR_MINGW}-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${W3DR_MINGW}-w64-mingw32-windres)
if(W3DR_MINGW STREQUAL i686)
  # The x87 would round otherwise than every other build, and a game may have set it to 24 bits.
  set(CMAKE_C_FLAGS_INIT "-msse2 -mfpmath=sse")
endif()

get_filename_component(tools ${CMAKE_CURRENT_LIST_DIR}/../build-tools ABSOLUTE)
set(CMAKE_PROGRAM_PATH ${tools}/vkd3d /usr/lib/wine)
set(CMAKE_FIND_ROOT_PATH ${tools}/jansson ${tools}/cmocka ${tools}/glfw3 ${tools}/imgui
                         ${tools}/headers ${tools}/zlib/${W3DR_MINGW})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# The programs need no DLL that Windows lacks.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
