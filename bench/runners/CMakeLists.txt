find_package(nlohmann_json CONFIG REQUIRED)

add_library(pairlane_runner_support STATIC EXCLUDE_FROM_ALL runner.cpp)
target_link_libraries(pairlane_runner_support PRIVATE pairlane_core pairlane_internal)

# Builds every runner that is written in C++.
add_custom_target(runners)

function(pairlane_runner name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE pairlane_runner_support pairlane_internal)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench/bin)
  add_dependencies(runners ${name})
endfunction()

pairlane_runner(runner-pairlane pairlane.cpp)
target_link_libraries(runner-pairlane PRIVATE pairlane nlohmann_json::nlohmann_json)
target_compile_definitions(runner-pairlane
                           PRIVATE PAIRLANE_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

pairlane_runner(runner-verify verify.cpp)
target_sources(runner-verify PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/samples.cpp)
target_link_libraries(runner-verify PRIVATE pairlane)

pairlane_runner(runner-points points.cpp)
target_link_libraries(runner-points PRIVATE pairlane)

pairlane_runner(runner-blobs blobs.cpp)
target_link_libraries(runner-blobs PRIVATE pairlane)

add_subdirectory(mcl)
