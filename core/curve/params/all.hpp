// Every parameter file. A bundle has two curves, and spares itself deriving the constants of the others.
#pragma once

#include "core/curve/params/bls12_381.hpp"
#include "core/curve/params/bn254.hpp"

#ifndef PAIRLANE_BUNDLE
#include "core/curve/params/bn254_beuchat.hpp"
#include "core/curve/params/bn254_nogami.hpp"
#include "core/curve/params/bn256_naehrig.hpp"
#include "core/curve/params/bn258_cheung.hpp"
#include "core/curve/params/bn646_cheung.hpp"
#include "core/curve/params/eta2_1223.hpp"
#include "core/curve/params/eta3_509.hpp"
#include "core/curve/params/tate512_scott.hpp"
#endif
