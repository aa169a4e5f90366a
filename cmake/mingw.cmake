# The toolchain of the cross build. scripts/common-windows.sh fills build-tools.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)

get_filename_component(tools ${CMAKE_CURRENT_LIST_DIR}/../build-tools ABSOLUTE)
set(CMAKE_PROGRAM_PATH ${tools}/vkd3d)
set(CMAKE_FIND_ROOT_PATH ${tools}/jansson ${tools}/cmocka ${tools}/glfw3 ${tools}/imgui
                         ${tools}/portable)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# The programs need no DLL that Windows lacks.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
