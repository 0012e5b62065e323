# From the repository's root: docker build -f deploy/Dockerfile -t pairlane:0.2.0 .
FROM debian:12-slim AS build
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      binutils ca-certificates cmake g++ grpc-proto libcli11-dev libfmt-dev libspdlog-dev ninja-build \
      nlohmann-json3-dev pkgconf prometheus-cpp-dev \
 && rm -rf /var/lib/apt/lists/*
# Debian's gRPC is too old to face strangers: see docs/security.md. The compiler is still Debian's.
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/bin/
COPY deploy/grpc.txt /
RUN micromamba create --yes --prefix /opt/grpc --override-channels --channel conda-forge --file /grpc.txt
WORKDIR /src
COPY . .
# The options are those of the preset current-grpc, which the tests run.
RUN LDFLAGS="-L/opt/grpc/lib -Wl,-rpath,/opt/grpc/lib" \
    cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
      -DCMAKE_PREFIX_PATH=/opt/grpc -DCMAKE_FIND_PACKAGE_PREFER_CONFIG=ON \
      -DPAIRLANE_BUILD_TESTS=OFF -DPAIRLANE_BUILD_BENCH=OFF -DPAIRLANE_INSTALL=OFF \
 && cmake --build build --target pairlaned pairlane_command pairlane_remote
RUN mkdir /linked && ldd build/bin/* | grep -o '/opt/grpc/lib/[^ ]*' | sort -u | xargs cp -Lt /linked

FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      ca-certificates libfmt9 libprometheus-cpp-pull1.0 libspdlog1.10 \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /linked /opt/grpc/lib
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
