# w3dr-view. Its panels are C++, as Dear ImGui is.
if(NOT W3DR_BUILD_VIEWER)
  return()
endif()
enable_language(CXX)
find_path(W3DR_GLFW_DIR GLFW/glfw3.h REQUIRED)
find_library(W3DR_GLFW_LIBRARY NAMES glfw glfw3 REQUIRED)
find_path(W3DR_IMGUI_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(W3DR_IMGUI_LIBRARY imgui REQUIRED)
find_library(W3DR_STB_LIBRARY stb) # Debian's Dear ImGui needs it

if(NOT WIN32)
  find_package(Fontconfig REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(w3dr-view ${sources})
target_include_directories(w3dr-view SYSTEM PRIVATE ${W3DR_GLFW_DIR} ${W3DR_IMGUI_DIR})
target_link_libraries(w3dr-view PRIVATE w3dr_session ${W3DR_IMGUI_LIBRARY}
                      ${W3DR_GLFW_LIBRARY} $<$<BOOL:${W3DR_STB_LIBRARY}>:${W3DR_STB_LIBRARY}>
                      $<TARGET_NAME_IF_EXISTS:Fontconfig::Fontconfig>)
