#include <string.h>

#include "backend.h"
#include "bytes.h"

static int available(void) { return 1; }

static void hash_padded(uint8_t *const *digests, const uint8_t *messages, size_t blocks, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint32_t state[8];
    memcpy(state, cs_sha256_iv, sizeof state);
    cs_sha256_compress_portable(state, messages + i * blocks * 64, blocks);
    for (int word = 0; word < 8; word++) cs_put32(digests[i] + 4 * word, state[word]);
  }
}

const cs_backend cs_backend_portable = {available, cs_sha256_compress_portable, hash_padded};
