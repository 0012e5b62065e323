find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)

add_library(pairlane STATIC
  support/hashing.cpp support/hex.cpp support/json.cpp support/text.cpp
  runtime/access.cpp runtime/cache.cpp runtime/context.cpp runtime/cpus.cpp runtime/executor.cpp runtime/random.cpp runtime/reduction.cpp
  runtime/route.cpp runtime/scratch.cpp runtime/secrets.cpp
  points/diagnosis.cpp points/equal_points.cpp points/hash_to_curve.cpp points/points.cpp
  points/recurring.cpp points/sums.cpp
  pairing/loops.cpp pairing/products.cpp pairing/strands.cpp
  folding/fold.cpp folding/merger.cpp folding/verdicts.cpp folding/weights.cpp
  api/engine.cpp api/generate.cpp api/groups.cpp api/info.cpp api/names.cpp
  protocols/fields.cpp protocols/records.cpp protocols/pairs/protocol.cpp
  protocols/bls/bls.cpp protocols/bls/protocol.cpp protocols/bls/suite.cpp
  protocols/groth16/binary.cpp protocols/groth16/files.cpp protocols/groth16/groth16.cpp protocols/groth16/protocol.cpp
  protocols/groth16/snarkjs.cpp
  protocols/kzg/kzg.cpp protocols/kzg/protocol.cpp
  protocols/ibe/format.cpp protocols/ibe/ibe.cpp protocols/tate/scott.cpp protocols/tate/tate.cpp
  embed.cpp)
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
