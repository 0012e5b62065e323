// pairlane: cryptographic pairings in batches. This header brings in the whole API.
#pragma once

#include "pairlane/blobs.hpp"
#include "pairlane/bls.hpp"
#include "pairlane/engine.hpp"
#include "pairlane/groth16.hpp"
#include "pairlane/groups.hpp"
#include "pairlane/ibe.hpp"
#include "pairlane/info.hpp"
#include "pairlane/job.hpp"
#include "pairlane/key_table.hpp"
#include "pairlane/kzg.hpp"
#include "pairlane/msm.hpp"
#include "pairlane/result.hpp"
#include "pairlane/scalar.hpp"
#include "pairlane/secret.hpp"
#include "pairlane/tate.hpp"
#include "pairlane/types.hpp"
