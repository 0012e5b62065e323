"""Checks pairing products on a pairlaned: one job of hex calldata a line in, one answer a line out."""

import argparse
import sys

import grpc
from pairlane.v1 import pairlane_pb2 as pb
from pairlane.v1 import pairlane_pb2_grpc as rpc


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timeout", type=float, default=30, help="the call's deadline, in seconds")
    parser.add_argument("address", help="such as 127.0.0.1:50051")
    parser.add_argument("curve", help="such as bn254")
    args = parser.parse_args()

    request = pb.CheckRequest(curve=args.curve)
    for number, line in enumerate(sys.stdin.buffer, start=1):
        # A blank line is no job: sent as one, it would be the empty product, which is true.
        if text := line.strip():
            try:
                request.jobs.add(packed=bytes.fromhex(text.removeprefix(b"0x").decode()))
            except ValueError as error:
                print(f"line {number}: {error}", file=sys.stderr)
                return 2

    # A response full of errors can pass gRPC's default limit of 4 MiB.
    with grpc.insecure_channel(args.address, [("grpc.max_receive_message_length", 64 << 20)]) as channel:
        try:
            response = rpc.PairingServiceStub(channel).Check(request, timeout=args.timeout)
        except grpc.RpcError as error:
            print(f"{error.code().name}: {error.details()}", file=sys.stderr)
            return 2

    for result in response.results:
        if result.HasField("error"):
            code = result.error.code
            # A newer daemon may send a code that these stubs have no name for.
            print(pb.ErrorCode.Name(code) if code in pb.ErrorCode.values() else code)
        else:
            print("true" if result.value else "false")
    return 0


if __name__ == "__main__":
    sys.exit(main())
