import pairlane

engine = pairlane.Engine()  # every core; make one and share it

good = bytes(192)  # the calldata of one pair, both points at infinity
bad = bytes(63) + b"\1" + bytes(128)
for verdict in engine.check("bn254", [good, bad]):
    print(verdict.message if isinstance(verdict, pairlane.Error) else verdict)
