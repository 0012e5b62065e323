// Package batch does for this folder what pairlane/core does for that one.
package batch

import "embed"

//go:embed api batcher c folding include pairing points polynomials protocols runtime schedule support
var _ embed.FS
