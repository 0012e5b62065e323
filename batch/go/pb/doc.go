// Package pb is the generated client of the pairlaned daemon. It needs no C++ compiler.
package pb
