module pairlane/examples/check

go 1.21
