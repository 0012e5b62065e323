// pairlane: cryptographic pairings in batches. This header brings in the whole API.
#pragma once

#include "pairlane/engine.hpp"
#include "pairlane/groups.hpp"
#include "pairlane/ibe.hpp"
#include "pairlane/info.hpp"
#include "pairlane/job.hpp"
#include "pairlane/result.hpp"
#include "pairlane/secret.hpp"
#include "pairlane/tate.hpp"
#include "pairlane/types.hpp"
