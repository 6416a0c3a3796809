/* Sorts short messages by their number of blocks, so that all lanes of a back end end together. */
#ifndef CS_QUEUE_H
#define CS_QUEUE_H

#include <string.h>

#include "backend.h"
#include "bytes.h"

#define CS_QUEUE_BLOCKS 40
/* Padding takes at least nine bytes. */
#define CS_QUEUE_MAX_LENGTH (64 * CS_QUEUE_BLOCKS - 9)

typedef struct {
  _Alignas(64) uint8_t messages[CS_BATCH * 64 * CS_QUEUE_BLOCKS * (CS_QUEUE_BLOCKS + 1) / 2];
  uint8_t *digests[CS_QUEUE_BLOCKS + 1][CS_BATCH];
  size_t waiting[CS_QUEUE_BLOCKS + 1];
} cs_queue;

static inline size_t cs_blocks_for(size_t length) { return (length + 9 + 63) / 64; }

/* Writes the padding first; the caller then writes the `length` bytes. */
static inline void cs_pad(uint8_t *message, size_t length) {
  static const uint8_t marker[8] = {0x80};
  uint8_t *end = message + 64 * cs_blocks_for(length);
  memset(end - 64, 0, 64);
  memcpy(message + length, marker, sizeof marker);
  /* No message here reaches 2^32 bits. */
  cs_put32(end - 4, (uint32_t)length * 8);
}

static inline uint8_t *cs_queue_bucket(cs_queue *queue, size_t blocks) {
  return queue->messages + CS_BATCH * 32 * blocks * (blocks - 1);
}

static inline void cs_queue_drain(cs_queue *queue, size_t blocks) {
  cs_hash_padded(queue->digests[blocks], cs_queue_bucket(queue, blocks), blocks, queue->waiting[blocks]);
  queue->waiting[blocks] = 0;
}

/* Returns room for the message. Its hash reaches `digest` by the next flush. */
static inline uint8_t *cs_queue_add(cs_queue *queue, uint8_t *digest, size_t length) {
  size_t blocks = cs_blocks_for(length);
  if (queue->waiting[blocks] == CS_BATCH) cs_queue_drain(queue, blocks);
  size_t slot = queue->waiting[blocks]++;
  uint8_t *message = cs_queue_bucket(queue, blocks) + slot * blocks * 64;
  queue->digests[blocks][slot] = digest;
  cs_pad(message, length);
  return message;
}

static inline void cs_queue_flush(cs_queue *queue) {
  for (size_t blocks = 1; blocks <= CS_QUEUE_BLOCKS; blocks++)
    if (queue->waiting[blocks] > 0) cs_queue_drain(queue, blocks);
}

#endif
