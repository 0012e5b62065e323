"""examples.py PROGRAMS CPP_EXAMPLES TOOLS runs the examples of 0.1 on today's library and daemon."""

import sys
import tempfile
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

sys.path.insert(0, str(Path(__file__).parent.parent / "docs"))
from check import ROOT, Session, require

RELEASE = ROOT / "tests/released/0.1"
PRINTED = {
    "README.md 1": "true\nthe G1 point is not on the curve\n",
    "library.md 1": "",
    "verify.md 1": "",
    "verify.md 2": "",
    "verify.md 3": "",
    "ibe.md 1": "",
}


def protoc(session, folder, *options):
    session.run(
        sys.executable, "-m", "grpc_tools.protoc", "-I", folder, *options, "pairlane/v1/pairlane.proto"
    )


def declarations(session, folder):
    """Every field, enumerator and method, with all that a program or the wire depends on."""
    protoc(session, folder, "--descriptor_set_out=contract")
    (file,) = FileDescriptorSet.FromString((session.folder / "contract").read_bytes()).file
    members = [(owner, owner.field) for owner in file.message_type]
    members += [(owner, owner.value) for owner in file.enum_type]
    members += [(owner, owner.method) for owner in file.service]
    return {f"{file.package}.{owner.name}: {member}" for owner, some in members for member in some}


def check(session):
    lost = declarations(session, RELEASE / "proto") - declarations(session, ROOT / "proto")
    require(not lost, f"the contract has lost or changed {sorted(lost)}")

    for example, expected in PRINTED.items():
        printed = session.run(session.cpp_examples, example)
        require(printed == expected, f"{example} printed:\n{printed}")
    session.make_certificates()
    address = session.start_daemon("--listen 127.0.0.1:0 --tls-cert daemon.crt --tls-key daemon.key")
    session.run(session.cpp_examples, "grpc.md 1", address)

    protoc(session, RELEASE / "proto", "--python_out=.", "--grpc_python_out=.")
    session.address = session.start_daemon("--listen 127.0.0.1:0")
    code = session.with_test_daemon((RELEASE / "grpc_example.py").read_text())
    printed = session.run(sys.executable, "-Bc", code)
    require(printed == "True\nERROR_CODE_BAD_LENGTH\n", f"grpc_example.py printed:\n{printed}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        session = Session(None, Path(folder), *(Path(argument).absolute() for argument in sys.argv[1:]))
        try:
            check(session)
        finally:
            session.close()


if __name__ == "__main__":
    main()
