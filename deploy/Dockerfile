# From the repository's root: docker build -f deploy/Dockerfile -t pairlane:0.2.0 .
FROM debian:12-slim AS build
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      binutils cmake g++ grpc-proto libcli11-dev libfmt-dev libgrpc++-dev libprotobuf-dev libspdlog-dev \
      libssl-dev ninja-build nlohmann-json3-dev pkgconf prometheus-cpp-dev protobuf-compiler protobuf-compiler-grpc \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
# The optimisation level is that of the release preset, which the tests run.
RUN cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
      -DPAIRLANE_BUILD_TESTS=OFF -DPAIRLANE_BUILD_BENCH=OFF -DPAIRLANE_INSTALL=OFF \
 && cmake --build build --target pairlaned pairlane_command pairlane_remote

FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      libfmt9 libgomp1 libgrpc++1.51 libprometheus-cpp-pull1.0 libprotobuf32 libspdlog1.10 libssl3 \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /src/build/bin/pairlaned /usr/bin/
# The command looks for its plug-in beside its real file.
COPY --from=build /src/build/bin/pairlane /src/build/bin/libpairlane_remote.so /usr/lib/pairlane/
RUN ln -s /usr/lib/pairlane/pairlane /usr/bin/pairlane
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 50051 9464
ENTRYPOINT ["/usr/bin/pairlaned"]
# Refused as it stands: whoever runs the image chooses between TLS and plain text.
CMD ["--listen", "0.0.0.0:50051"]
