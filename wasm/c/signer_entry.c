/* The firmware's signer behind cs_call. Each instance holds one signer. src/signer.ts sizes the buffers. */
#include <string.h>

#include "call.h"
#include "coldseal.h"

static cs_signer signer;

static uint64_t u64_at(const uint32_t *words) { return (uint64_t)words[1] << 32 | words[0]; }

/* `numbers`: the capacity, then the first epoch. */
static cs_key key_of(cs_buffer secret, cs_buffer id, const uint32_t *numbers) {
  cs_key key = {.capacity = numbers[0], .first_epoch = u64_at(numbers + 1)};
  memcpy(key.secret, secret.bytes, CS_HASH_BYTES);
  memcpy(key.id, id.bytes, CS_HASH_BYTES);
  return key;
}

static cs_context context_of(cs_buffer clock, cs_buffer source, uint8_t marks) {
  return (cs_context){u64_at(cs_words(clock)), source.bytes, (uint8_t)source.length, marks};
}

static int32_t start(const cs_buffer *b) {
  cs_key key = key_of(b[0], b[1], cs_words(b[2]));
  cs_position next = {u64_at(cs_words(b[3])), u64_at(cs_words(b[3]) + 2), {0}};
  memcpy(next.chain, b[4].bytes, CS_HASH_BYTES);
  cs_status status = cs_signer_init(&signer, &key, &next);
  cs_wipe(&key, sizeof key);
  return status;
}

static int32_t next_seeds(const cs_buffer *b) {
  cs_signer ahead = signer;
  ahead.next.epoch += cs_words(b[1])[0];
  cs_status status = ahead.next.epoch - ahead.key.first_epoch < ahead.key.capacity
                         ? cs_next_seeds(b[0].bytes, &ahead, b[0].length / CS_SEED_BYTES)
                         : CS_MUST_HAND_OVER;
  cs_wipe(&ahead, sizeof ahead);
  return status;
}

static int32_t sign_digests(const cs_buffer *b) {
  cs_buffer signatures = b[0], chain = b[1], plan = b[2], marks = b[3], digests = b[4];
  for (size_t i = 0; i < marks.length; i++) {
    cs_context context = context_of(b[5], b[6], marks.bytes[i]);
    cs_status status = cs_sign_digest(signatures.bytes + i * CS_HASH_BYTES, &signer, (cs_shape *)cs_words(plan) + i,
                                      &context, digests.bytes + i * CS_HASH_BYTES);
    if (status != CS_OK) return status;
  }
  memcpy(chain.bytes, signer.next.chain, CS_HASH_BYTES);
  return CS_OK;
}

static int32_t disclose(const cs_buffer *b) { return cs_disclose(b[0].bytes, &signer, cs_words(b[1])[0]); }

static int32_t hand_over(const cs_buffer *b) {
  cs_key successor = key_of(b[1], b[2], cs_words(b[3]));
  cs_context context = context_of(b[4], b[5], b[6].bytes[0]);
  cs_signed_epoch signed_epoch;
  cs_status status = cs_hand_over(&signed_epoch, &signer, &successor, &context);
  cs_wipe(&successor, sizeof successor);
  if (status != CS_OK) return status;
  memcpy(b[0].bytes, signed_epoch.signature, CS_HASH_BYTES);
  memcpy(b[0].bytes + CS_HASH_BYTES, signer.next.chain, CS_HASH_BYTES);
  memcpy(b[0].bytes + 2 * CS_HASH_BYTES, signed_epoch.disclosed, CS_SEED_BYTES);
  return CS_OK;
}

static int32_t key_logarithm(const cs_buffer *b) {
  cs_key_logarithm(b[0].bytes, b[1].bytes);
  return CS_OK;
}

static int32_t table_logarithms(const cs_buffer *b) {
  cs_table_logarithms(b[0].bytes, b[2].bytes, b[1].bytes, cs_words(b[3])[0], b[0].length / CS_HASH_BYTES);
  return CS_OK;
}

/* In the order of OPERATIONS in src/signer.ts. */
static int32_t (*const OPERATIONS[])(const cs_buffer *) = {
    start, next_seeds, sign_digests, disclose, hand_over, key_logarithm, table_logarithms,
};

int32_t cs_call(uint32_t operation, const cs_buffer *buffers) {
  return operation < sizeof OPERATIONS / sizeof *OPERATIONS ? OPERATIONS[operation](buffers) : CS_BAD_CALL;
}
