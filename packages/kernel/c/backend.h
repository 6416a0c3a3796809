/* One implementation of SHA-256 per instruction set. */
#ifndef CS_BACKEND_H
#define CS_BACKEND_H

#include "sha256.h"

/* A multiple of every back end's number of lanes. */
#define CS_BATCH 12

typedef struct {
  /* Null where this build or this processor lacks the instructions. */
  int (*available)(void);
  void (*compress)(uint32_t state[8], const uint8_t *blocks, size_t count);
  /* Hashes `count` padded messages of `blocks` blocks each, which lie end to end. */
  void (*hash_padded)(uint8_t *const *digests, const uint8_t *messages, size_t blocks, size_t count);
} cs_backend;

extern const cs_backend cs_backend_portable, cs_backend_simd, cs_backend_sha_ni;

/* Null unless back end `number` can run here. Numbers follow BACKENDS in bind.ts. */
const cs_backend *cs_backend_find(uint32_t number);
void cs_backend_select(const cs_backend *backend);

void cs_hash_padded(uint8_t *const *digests, const uint8_t *messages, size_t blocks, size_t count);

#endif
