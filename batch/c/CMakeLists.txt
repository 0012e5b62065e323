add_library(pairlane_c_objects OBJECT blobs.cpp calls.cpp flat.cpp flat_buffers.cpp flat_sums.cpp handles.cpp points.cpp
                                      results.cpp signing.cpp)
target_link_libraries(pairlane_c_objects PRIVATE pairlane pairlane_internal)
target_precompile_headers(pairlane_c_objects PRIVATE conversions.hpp)

add_library(pairlane_c_static STATIC $<TARGET_OBJECTS:pairlane_c_objects>)
add_library(pairlane::c_static ALIAS pairlane_c_static)
target_link_libraries(pairlane_c_static PUBLIC pairlane)
set_target_properties(pairlane_c_static PROPERTIES EXPORT_NAME c_static)

add_library(pairlane_c SHARED)
add_library(pairlane::c ALIAS pairlane_c)
target_include_directories(pairlane_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/batch/include>)
target_link_libraries(pairlane_c PRIVATE pairlane_c_objects pairlane)
# It is never unloaded, because threads that have called it run its destructors when they end.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(pairlane_c PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
set_target_properties(pairlane_c PROPERTIES EXPORT_NAME c SOVERSION 1 VERSION 1.${PROJECT_VERSION} LINK_DEPENDS ${exports})
