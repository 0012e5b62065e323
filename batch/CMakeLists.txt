find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)

add_library(pairlane STATIC
  cpus.cpp diagnosis.cpp dispatch.cpp engine.cpp equal_points.cpp executor.cpp generate.cpp groups.cpp
  hash_to_curve.cpp hashing.cpp info.cpp loops.cpp names.cpp point_cache.cpp points.cpp products.cpp recurring.cpp
  route.cpp scratch.cpp secrets.cpp slice_engine.cpp strands.cpp sums.cpp text.cpp
  folding/fold.cpp folding/merger.cpp folding/verdicts.cpp folding/weights.cpp
  protocols/bls.cpp protocols/bls_suite.cpp protocols/fields.cpp protocols/groth16.cpp protocols/groth16_binary.cpp
  protocols/groth16_files.cpp protocols/groth16_json.cpp protocols/json.cpp protocols/kzg.cpp
  protocols/ibe.cpp protocols/ibe_format.cpp protocols/scott.cpp protocols/tate.cpp)
add_library(pairlane::pairlane ALIAS pairlane)
target_include_directories(pairlane PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(pairlane PRIVATE PAIRLANE_VERSION="${PROJECT_VERSION}")
target_compile_options(pairlane PRIVATE ${PAIRLANE_QUIET_SORT})
target_precompile_headers(pairlane PRIVATE ${PAIRLANE_STANDARD_HEADERS})
target_link_libraries(pairlane PUBLIC pairlane_core
  PRIVATE OpenMP::OpenMP_CXX OpenSSL::Crypto Threads::Threads $<BUILD_INTERFACE:pairlane_internal>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

add_subdirectory(c)
if(PAIRLANE_BUILD_PYTHON)
  add_subdirectory(python)
endif()
