// Every parameter file.
#pragma once

#include "core/curve/params/bls12_381.hpp"
#include "core/curve/params/bn254.hpp"
#include "core/curve/params/bn254_beuchat.hpp"
#include "core/curve/params/bn254_nogami.hpp"
#include "core/curve/params/bn256_naehrig.hpp"
#include "core/curve/params/bn258_cheung.hpp"
#include "core/curve/params/bn646_cheung.hpp"
#include "core/curve/params/eta2_1223.hpp"
#include "core/curve/params/eta3_509.hpp"
#include "core/curve/params/tate512_scott.hpp"
