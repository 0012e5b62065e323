find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cpp runtime/*.cpp points/*.cpp polynomials/*.cpp pairing/*.cpp
                                            folding/*.cpp api/*.cpp protocols/*.cpp samples/*.cpp schedule/*.cpp
                                            batcher/*.cpp)
add_library(pairlane STATIC ${sources})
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
