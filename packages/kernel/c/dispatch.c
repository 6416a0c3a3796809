#include "backend.h"

static const cs_backend *const BACKENDS[] = {&cs_backend_sha_ni, &cs_backend_simd, &cs_backend_portable};
#define BACKEND_COUNT (sizeof BACKENDS / sizeof *BACKENDS)

/* Shared by all threads: back ends agree, so it does no harm if another thread changes it. */
static const cs_backend *_Atomic active = &cs_backend_portable;

const cs_backend *cs_backend_find(uint32_t number) {
  return number < BACKEND_COUNT && BACKENDS[number]->available && BACKENDS[number]->available() ? BACKENDS[number] : NULL;
}

void cs_backend_select(const cs_backend *backend) {
  if (active != backend) active = backend;
}

void cs_sha256_compress(uint32_t state[8], const uint8_t *blocks, size_t count) {
  active->compress(state, blocks, count);
}

void cs_hash_padded(uint8_t *const *digests, const uint8_t *messages, size_t blocks, size_t count) {
  active->hash_padded(digests, messages, blocks, count);
}
