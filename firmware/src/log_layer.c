#include "log_layer.h"

#include <string.h>

#include "bytes.h"
#include "sha256.h"

void cs_leaf(uint8_t leaf[CS_HASH_BYTES], const uint8_t entry_seed[CS_SEED_BYTES], const uint8_t *entry,
             size_t length) {
  cs_sha256 hash;
  cs_sha256_start(&hash, CS_TAG_LEAF);
  cs_sha256_update(&hash, entry_seed, CS_SEED_BYTES);
  cs_sha256_update(&hash, entry, length);
  cs_sha256_finish(leaf, &hash);
}

void cs_digest_start(cs_epoch *epoch) {
  uint8_t seed_hash[CS_HASH_BYTES];
  cs_sha256_start(&epoch->digest, CS_TAG_SEED_HASH);
  cs_sha256_update(&epoch->digest, epoch->seed, CS_SEED_BYTES);
  cs_sha256_finish(seed_hash, &epoch->digest);
  cs_sha256_start(&epoch->digest, CS_TAG_DIGEST);
  cs_sha256_update(&epoch->digest, seed_hash, sizeof seed_hash);
}

static void derive_entry_seeds(cs_epoch *epoch) {
  uint8_t pair[2];
  cs_sha256 hash;
  cs_put16(pair, (uint16_t)(epoch->shape.count / 2));
  cs_sha256_start(&hash, CS_TAG_ENTRY_SEEDS);
  cs_sha256_update(&hash, epoch->seed, CS_SEED_BYTES);
  cs_sha256_update(&hash, pair, sizeof pair);
  cs_sha256_finish(epoch->entry_seeds, &hash);
}

static int fits_framing(const cs_shape *shape, const uint8_t *entry, size_t length) {
  if (shape->framing == CS_FIXED) return length == shape->record_size;
  if (shape->framing == CS_LINES) return length > 0 && !memchr(entry, '\n', length - 1);
  return 1;
}

cs_status cs_epoch_append(cs_epoch *epoch, const uint8_t *entry, size_t length) {
  cs_shape *shape = &epoch->shape;
  uint32_t prefix = shape->framing == CS_PREFIXED ? CS_PREFIX_BYTES : 0;
  uint8_t leaf[CS_HASH_BYTES];
  if (length > CS_MAX_EPOCH_BYTES - prefix || !fits_framing(shape, entry, length)) return CS_BAD_ENTRY;
  uint32_t framed = prefix + (uint32_t)length;
  if (shape->count == CS_MAX_ENTRIES || shape->open_length > 0 || framed > CS_MAX_EPOCH_BYTES - shape->byte_length)
    return CS_EPOCH_FULL;

  if (shape->count % 2 == 0) derive_entry_seeds(epoch);
  cs_leaf(leaf, epoch->entry_seeds + shape->count % 2 * CS_SEED_BYTES, entry, length);
  cs_sha256_update(&epoch->digest, leaf, sizeof leaf);
  shape->count++;
  shape->byte_length += framed;
  if (shape->framing == CS_LINES && entry[length - 1] != '\n') shape->open_length = framed;
  return CS_OK;
}

int cs_header_is_valid(const cs_shape *shape, const cs_context *context) {
  return shape->count <= CS_MAX_ENTRIES && shape->byte_length <= CS_MAX_EPOCH_BYTES &&
         (shape->count == 0) == (shape->byte_length == 0) && shape->framing <= CS_PREFIXED &&
         (shape->framing == CS_FIXED) == (shape->record_size > 0) &&
         shape->open_length <= (shape->framing == CS_LINES ? shape->byte_length : 0) &&
         context->marks < CS_HAND_OVER && context->clock <= CS_MAX_CLOCK &&
         (context->marks & CS_FILE || !(context->marks & (CS_FILE_START | CS_FILE_END)));
}

uint16_t cs_header_encode(uint8_t out[CS_MAX_HEADER_BYTES], const cs_position *position, const cs_shape *shape,
                          const cs_context *context, const uint8_t *successor) {
  uint8_t *at = cs_put64(cs_put64(out, position->epoch), position->entry);
  at = cs_put32(cs_put16(at, (uint16_t)shape->count), shape->byte_length);
  *at++ = (uint8_t)shape->framing;
  at = cs_put32(cs_put32(at, shape->record_size), shape->open_length);
  *at++ = (uint8_t)(context->marks | (successor ? CS_HAND_OVER : 0));
  at = cs_put64(at, context->clock);
  *at++ = context->source_length;
  if (context->source_length > 0) memcpy(at, context->source, context->source_length);
  at += context->source_length;
  if (successor) {
    memcpy(at, successor, CS_HASH_BYTES);
    at += CS_HASH_BYTES;
  }
  return (uint16_t)(at - out);
}

void cs_chain_step(uint8_t chain[CS_HASH_BYTES], const uint8_t key_id[CS_HASH_BYTES], const uint8_t *header,
                   size_t header_length, const uint8_t digest[CS_HASH_BYTES]) {
  cs_sha256 hash;
  cs_sha256_start(&hash, CS_TAG_CHAIN);
  cs_sha256_update(&hash, key_id, CS_HASH_BYTES);
  cs_sha256_update(&hash, header, header_length);
  cs_sha256_update(&hash, chain, CS_HASH_BYTES);
  cs_sha256_update(&hash, digest, CS_HASH_BYTES);
  cs_sha256_finish(chain, &hash);
}
