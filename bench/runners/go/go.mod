module pairlane/bench/runner-go

go 1.26.8

require (
	github.com/consensys/gnark-crypto v0.22.0
	github.com/crate-crypto/go-eth-kzg v1.5.0
	github.com/ethereum/c-kzg-4844/v2 v2.1.8
	github.com/supranational/blst v0.3.17
	pairlane v0.0.0
)

require (
	github.com/bits-and-blooms/bitset v1.25.0 // indirect
	golang.org/x/sync v0.23.0 // indirect
	golang.org/x/sys v0.48.0 // indirect
)

replace pairlane => ../../..
