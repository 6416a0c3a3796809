#include "backend.h"

static const cs_backend *const BACKENDS[] = {&cs_backend_sha_ni, &cs_backend_simd, &cs_backend_portable};
#define BACKEND_COUNT (sizeof BACKENDS / sizeof *BACKENDS)

/* Shared by all threads: back ends agree, so it does no harm if another thread changes it. */
static const cs_backend *_Atomic active = &cs_backend_portable;

int cs_backend_select(uint32_t number) {
  if (number >= BACKEND_COUNT) return 0;
  const cs_backend *backend = BACKENDS[number];
  if (!backend->available || !backend->available()) return 0;
  if (active != backend) active = backend;
  return 1;
}

void cs_sha256_compress(uint32_t state[8], const uint8_t *blocks, size_t count) {
  active->compress(state, blocks, count);
}

void cs_hash_padded(uint8_t *const *digests, const uint8_t *messages, size_t blocks, size_t count) {
  active->hash_padded(digests, messages, blocks, count);
}
