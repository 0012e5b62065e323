// The package is pairlane/batch/go. A module holds only what lies under its manifest, and this one needs core too.
module pairlane

go 1.24
