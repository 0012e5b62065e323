find_package(benchmark CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)

add_executable(pairlane-micro decryption.cpp timings.cpp)
target_link_libraries(pairlane-micro PRIVATE pairlane pairlane_internal benchmark::benchmark OpenSSL::Crypto)

if(PAIRLANE_X86)
  add_executable(pairlane-peak EXCLUDE_FROM_ALL peak.cpp)
  target_link_libraries(pairlane-peak PRIVATE pairlane pairlane_internal)
endif()
