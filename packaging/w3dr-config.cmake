include(CMakeFindDependencyMacro)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/w3dr-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ww3d2/ww3d2.cmake)
