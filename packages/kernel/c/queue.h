/* Sorts short messages by their number of blocks, so that all lanes of a back end end together. */
#ifndef CS_QUEUE_H
#define CS_QUEUE_H

#include <string.h>

#include "backend.h"
#include "bytes.h"

#define CS_QUEUE_BLOCKS 40
/* Padding takes at least nine bytes. */
#define CS_QUEUE_MAX_LENGTH (64 * CS_QUEUE_BLOCKS - 9)
/* A writer may spill this far past its message, into room that nothing waiting is using. */
#define CS_QUEUE_SPILL 448
#define CS_BUCKET_OFFSET(blocks) (((blocks) - 1) * (CS_BATCH * 32 * (blocks) + CS_QUEUE_SPILL))

typedef struct {
  uint8_t *digests[CS_BATCH];
  size_t waiting;
} cs_bucket;

typedef struct {
  _Alignas(64) uint8_t messages[CS_BUCKET_OFFSET(CS_QUEUE_BLOCKS + 1)];
  cs_bucket buckets[CS_QUEUE_BLOCKS + 1];
} cs_queue;

static inline size_t cs_blocks_for(size_t length) { return (length + 9 + 63) / 64; }

/* Pads a message whose `length` bytes are in place. It may write 56 bytes past the last block. */
static inline void cs_pad(uint8_t *message, size_t length) {
  static const uint8_t padding[64] = {0x80};
  uint8_t bits[8];
  cs_put64(bits, (uint64_t)length * 8);
  memcpy(message + length, padding, sizeof padding);
  memcpy(message + 64 * cs_blocks_for(length) - sizeof bits, bits, sizeof bits);
}

static inline void cs_queue_drain(cs_queue *queue, size_t blocks) {
  cs_bucket *bucket = &queue->buckets[blocks];
  cs_hash_padded(bucket->digests, queue->messages + CS_BUCKET_OFFSET(blocks), blocks, bucket->waiting);
  bucket->waiting = 0;
}

/* Returns room for a message, which the caller writes and pads. Its hash reaches `digest` by the next flush. */
static inline uint8_t *cs_queue_add(cs_queue *queue, uint8_t *digest, size_t length) {
  size_t blocks = cs_blocks_for(length);
  cs_bucket *bucket = &queue->buckets[blocks];
  if (bucket->waiting == CS_BATCH) cs_queue_drain(queue, blocks);
  size_t slot = bucket->waiting++;
  bucket->digests[slot] = digest;
  return queue->messages + CS_BUCKET_OFFSET(blocks) + slot * blocks * 64;
}

static inline void cs_queue_flush(cs_queue *queue) {
  for (size_t blocks = 1; blocks <= CS_QUEUE_BLOCKS; blocks++)
    if (queue->buckets[blocks].waiting > 0) cs_queue_drain(queue, blocks);
}

#endif
