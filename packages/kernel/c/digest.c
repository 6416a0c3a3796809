/* Epoch digests in bulk. A group of epochs goes through three passes (entry seeds, leaves, digests),
 * so that each pass has independent messages for all lanes. */
#include "digest.h"

#include "framing.h"

#define SEEDED (1 + CS_SEED_BYTES)
#define LEAVES_AT (1 + CS_HASH_BYTES)

static size_t digest_length(const cs_shape *shape) { return LEAVES_AT + (size_t)shape->count * CS_HASH_BYTES; }
static size_t digest_blocks(const cs_shape *shape) { return cs_blocks_for(digest_length(shape)); }
static size_t seed_pairs(const cs_shape *shape) { return ((size_t)shape->count + 1) / 2; }

/* Queues a message of a tag, a seed and `rest` more bytes, and returns room for those. */
static inline uint8_t *queue_seeded(cs_queue *queue, uint8_t *digest, uint8_t tag, const uint8_t *seed, size_t rest) {
  uint8_t *message = cs_queue_add(queue, digest, SEEDED + rest);
  message[0] = tag;
  memcpy(message + 1, seed, CS_SEED_BYTES);
  return message + SEEDED;
}

static inline void copy_entry(uint8_t *restrict to, const uint8_t *restrict from, size_t length) {
  /* Usual entries move in a few fixed pieces, the last one overlapping, which beats calling memcpy. */
  if (length < 32 || length > 512) {
    memcpy(to, from, length);
    return;
  }
  for (size_t done = 0; done + 32 < length; done += 32) {
    memcpy(to + done, from + done, 32);
    __asm__ volatile(""); /* Keeps the compiler from turning the loop back into that call. */
  }
  memcpy(to + length - 32, from + length - 32, 32);
}

static inline void queue_leaf(cs_queue *queue, uint8_t *leaf, const uint8_t *seed, const uint8_t *entry,
                              size_t length) {
  if (length > CS_QUEUE_MAX_LENGTH - SEEDED) cs_leaf(leaf, seed, entry, length);
  else copy_entry(queue_seeded(queue, leaf, CS_TAG_LEAF, seed, length), entry, length);
}

/* Returns whether the bytes fit the shape exactly. */
static int queue_leaves(cs_queue *queue, uint8_t *leaves, const uint8_t *seeds, const uint8_t *at, cs_shape shape) {
  uint32_t open = shape.open_length > 0;
  if (shape.open_length > shape.byte_length || open > shape.count) return 0;
  const uint8_t *end = at + shape.byte_length - shape.open_length;
  size_t prefix = shape.framing == CS_PREFIXED ? CS_PREFIX_BYTES : 0;

  for (uint32_t left = shape.count - open; left > 0; left--) {
    const uint8_t *next = cs_entry_end(at, end, shape.framing, shape.record_size);
    if (!next) return 0;
    queue_leaf(queue, leaves, seeds, at + prefix, (size_t)(next - at) - prefix);
    at = next;
    leaves += CS_HASH_BYTES;
    seeds += CS_SEED_BYTES;
  }
  if (at != end || cs_find_newline(end, end + shape.open_length)) return 0;
  if (open) queue_leaf(queue, leaves, seeds, end, shape.open_length);
  return 1;
}

/* Returns the data after the group. */
static const uint8_t *digest_group(uint8_t *digests, uint8_t *framed, cs_workspace *workspace, const uint8_t *data,
                                   const cs_shape *shapes, const uint8_t *seeds, size_t count) {
  cs_queue *queue = &workspace->queue;
  uint8_t *messages[CS_BATCH], *entry_seeds[CS_BATCH], *outputs[CS_BATCH];

  uint8_t *message = workspace->digest_messages, *pair = workspace->entry_seeds;
  for (size_t i = 0; i < count; i++) {
    const uint8_t *seed = seeds + i * CS_SEED_BYTES;
    messages[i] = message;
    entry_seeds[i] = pair;
    outputs[i] = digests + i * CS_HASH_BYTES;
    cs_pad(message, digest_length(&shapes[i]));
    message[0] = CS_TAG_DIGEST;
    queue_seeded(queue, message + 1, CS_TAG_SEED_HASH, seed, 0);
    for (size_t k = 0, pairs = seed_pairs(&shapes[i]); k < pairs; k++, pair += CS_HASH_BYTES)
      cs_put16(queue_seeded(queue, pair, CS_TAG_ENTRY_SEEDS, seed, 2), (uint16_t)k);
    message += 64 * digest_blocks(&shapes[i]);
  }
  cs_queue_flush(queue);

  for (size_t i = 0; i < count; data += shapes[i++].byte_length)
    framed[i] = (uint8_t)queue_leaves(queue, messages[i] + LEAVES_AT, entry_seeds[i], data, shapes[i]);
  cs_queue_flush(queue);

  for (size_t i = 0, alike; i < count; i += alike) {
    size_t blocks = digest_blocks(&shapes[i]);
    for (alike = 1; i + alike < count && digest_blocks(&shapes[i + alike]) == blocks;) alike++;
    cs_hash_padded(outputs + i, messages[i], blocks, alike);
  }
  /* A digest over bytes that did not fit would depend on what the workspace held before. */
  for (size_t i = 0; i < count; i++)
    if (!framed[i]) memset(outputs[i], 0, CS_HASH_BYTES);
  return data;
}

void cs_digest_epochs(uint8_t *digests, uint8_t *framed, cs_workspace *workspace, const uint8_t *data,
                      const cs_shape *shapes, const uint8_t *seeds, size_t count) {
  for (size_t i = 0, size; i < count; i += size) {
    size_t entries = shapes[i].count;
    for (size = 1; size < CS_BATCH && i + size < count; size++)
      if ((entries += shapes[i + size].count) > CS_MAX_ENTRIES) break;
    data = digest_group(digests + i * CS_HASH_BYTES, framed + i, workspace, data, shapes + i,
                        seeds + i * CS_SEED_BYTES, size);
  }
}
