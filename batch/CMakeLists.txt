find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)

add_library(pairlane STATIC
  cpus.cpp diagnosis.cpp dispatch.cpp engine.cpp executor.cpp generate.cpp groups.cpp hashing.cpp info.cpp
  line_cache.cpp points.cpp products.cpp route.cpp secrets.cpp slice_engine.cpp strands.cpp
  protocols/ibe.cpp protocols/ibe_format.cpp protocols/scott.cpp protocols/tate.cpp)
add_library(pairlane::pairlane ALIAS pairlane)
target_include_directories(pairlane PUBLIC include)
target_compile_definitions(pairlane PRIVATE PAIRLANE_VERSION="${PROJECT_VERSION}")
target_link_libraries(pairlane PUBLIC pairlane_core PRIVATE pairlane_internal OpenMP::OpenMP_CXX OpenSSL::Crypto
                                                            Threads::Threads)
