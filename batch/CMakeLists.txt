find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)

add_library(pairlane STATIC
  runtime/cpus.cpp points/diagnosis.cpp runtime/context.cpp api/engine.cpp points/equal_points.cpp runtime/executor.cpp api/generate.cpp api/groups.cpp
  points/hash_to_curve.cpp support/hashing.cpp api/info.cpp pairing/loops.cpp api/names.cpp points/point_cache.cpp points/points.cpp pairing/products.cpp points/recurring.cpp
  runtime/route.cpp runtime/scratch.cpp runtime/secrets.cpp embed.cpp pairing/strands.cpp points/sums.cpp support/text.cpp
  folding/fold.cpp folding/merger.cpp folding/verdicts.cpp folding/weights.cpp
  protocols/bls/bls.cpp protocols/bls/suite.cpp protocols/fields.cpp protocols/groth16/groth16.cpp protocols/groth16/binary.cpp
  protocols/groth16/files.cpp protocols/groth16/snarkjs.cpp support/json.cpp protocols/kzg/kzg.cpp
  protocols/ibe/ibe.cpp protocols/ibe/format.cpp protocols/tate/scott.cpp protocols/tate/tate.cpp)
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
