/* Leaves, digests, headers and the chain: the part that every scheme shares. */
#ifndef CS_LOG_LAYER_H
#define CS_LOG_LAYER_H

#include "coldseal.h"

#define CS_PREFIX_BYTES 4

void cs_leaf(uint8_t leaf[CS_HASH_BYTES], const uint8_t entry_seed[CS_SEED_BYTES], const uint8_t *entry,
             size_t length);

/* `epoch->seed` is set by the caller. */
void cs_digest_start(cs_epoch *epoch);

/* Whether a verifier would accept a header made from these. */
int cs_header_is_valid(const cs_shape *shape, const cs_context *context);

/* `successor` is null except in a hand-over. Returns the length. */
uint16_t cs_header_encode(uint8_t out[CS_MAX_HEADER_BYTES], const cs_position *position, const cs_shape *shape,
                          const cs_context *context, const uint8_t *successor);

/* Moves `chain` over one epoch. */
void cs_chain_step(uint8_t chain[CS_HASH_BYTES], const uint8_t key_id[CS_HASH_BYTES], const uint8_t *header,
                   size_t header_length, const uint8_t digest[CS_HASH_BYTES]);

#endif
