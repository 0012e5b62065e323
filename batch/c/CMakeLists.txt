add_library(pairlane_c_objects OBJECT blobs.cpp calls.cpp results.cpp)
target_link_libraries(pairlane_c_objects PRIVATE pairlane pairlane_internal)

add_library(pairlane_c SHARED)
add_library(pairlane::c ALIAS pairlane_c)
target_include_directories(pairlane_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/batch/include>)
target_link_libraries(pairlane_c PRIVATE pairlane_c_objects pairlane)
# It is never unloaded, because threads that have called it run its destructors when they end.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(pairlane_c PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
set_target_properties(pairlane_c PROPERTIES EXPORT_NAME c SOVERSION 1 VERSION 1.${PROJECT_VERSION} LINK_DEPENDS ${exports})
