// Package core names the C++ sources that pairlane/batch/bundle includes, so that Go vendors them, and builds
// again when they change. The linker leaves them out.
package core

import "embed"

//go:embed backend base codec curve field include lanes pairing papers/tate poly tower
var _ embed.FS
