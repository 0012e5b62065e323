// Every parameter file.
#pragma once

#include "core/curve/bls12_381.hpp"
#include "core/curve/bn254.hpp"
#include "core/curve/bn254_beuchat.hpp"
#include "core/curve/bn254_nogami.hpp"
#include "core/curve/bn256_naehrig.hpp"
#include "core/curve/bn258_cheung.hpp"
#include "core/curve/bn646_cheung.hpp"
#include "core/curve/eta2_1223.hpp"
#include "core/curve/eta3_509.hpp"
#include "core/curve/tate512_scott.hpp"
