import grpc
from pairlane.v1 import pairlane_pb2 as pb, pairlane_pb2_grpc as rpc

service = rpc.PairingServiceStub(grpc.insecure_channel("127.0.0.1:50051"))
jobs = [
    pb.Job(packed=bytes(192)),  # calldata of one pair, both points at infinity
    pb.Job(pairs=[pb.PointPair(g1=bytes(63), g2=bytes(128))]),  # G1 is a byte short
]
for result in service.Check(pb.CheckRequest(curve="bn254", jobs=jobs)).results:
    print(pb.ErrorCode.Name(result.error.code) if result.HasField("error") else result.value)
