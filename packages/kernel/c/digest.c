/* Epoch digests in bulk. A group of epochs goes through three passes (entry seeds, leaves, digests),
 * so that each pass has independent messages for all lanes. */
#include "digest.h"

#include "framing.h"

#define SEEDED (1 + CS_SEED_BYTES)
#define LEAVES_AT (1 + CS_HASH_BYTES)
#define PIECE 32
#define MAX_REACH (CS_QUEUE_SPILL - 2 * PIECE)

/* One epoch of a group, and its room in the workspace. */
typedef struct {
  const cs_shape *shape;
  const uint8_t *seed;
  uint8_t *entry_seeds;
  uint8_t *digest_message;
} member;

static size_t digest_length(const cs_shape *shape) { return LEAVES_AT + (size_t)shape->count * CS_HASH_BYTES; }
static size_t digest_blocks(const cs_shape *shape) { return cs_blocks_for(digest_length(shape)); }
static size_t seed_pairs(const cs_shape *shape) { return ((size_t)shape->count + 1) / 2; }

/* Returns the address after the tag and the seed. */
static inline uint8_t *put_seeded(uint8_t *message, uint8_t tag, const uint8_t *seed) {
  message[0] = tag;
  memcpy(message + 1, seed, CS_SEED_BYTES);
  return message + SEEDED;
}

static void queue_seeds(cs_queue *queue, const member *epoch) {
  uint8_t pattern[2 * 64], *message = cs_queue_add(queue, epoch->digest_message + 1, SEEDED);
  put_seeded(message, CS_TAG_SEED_HASH, epoch->seed);
  cs_pad(message, SEEDED);

  cs_put16(put_seeded(pattern, CS_TAG_ENTRY_SEEDS, epoch->seed), 0);
  cs_pad(pattern, SEEDED + 2);
  uint8_t *pair = epoch->entry_seeds;
  for (size_t k = 0, pairs = seed_pairs(epoch->shape); k < pairs; k++, pair += CS_HASH_BYTES) {
    message = cs_queue_add(queue, pair, SEEDED + 2);
    memcpy(message, pattern, 64);
    cs_put16(message + SEEDED, (uint16_t)k);
  }
}

/* Whether the bytes fit the shape exactly. If so, `ends` says where each entry stops. */
static int find_entries(uint32_t *ends, const uint8_t *data, const cs_shape *shape) {
  uint32_t open = shape->open_length > 0;
  if (shape->open_length > shape->byte_length || open > shape->count) return 0;
  uint32_t whole = shape->count - open, whole_length = shape->byte_length - shape->open_length;
  /* Asking for one more shows a newline in the open entry. */
  if (cs_entry_ends(ends, whole + 1, data, shape->byte_length, shape) != whole) return 0;
  ends[whole] = shape->byte_length;
  return (whole > 0 ? ends[whole - 1] : 0) == whole_length;
}

static void queue_leaves(cs_queue *queue, const member *epoch, const uint8_t *data, const uint32_t *ends) {
  const cs_shape shape = *epoch->shape;
  const uint8_t *seed = epoch->entry_seeds;
  uint8_t *leaf = epoch->digest_message + LEAVES_AT;
  uint32_t prefix = shape.framing == CS_PREFIXED ? CS_PREFIX_BYTES : 0, longest = 0;
  if (shape.count == 0) return;

  /* Copying the same number of bytes for every entry, more than it has, beats a mispredicted loop. */
  for (uint32_t i = 1; i < shape.count; i++) longest = ends[i] - ends[i - 1] > longest ? ends[i] - ends[i - 1] : longest;
  uint32_t usual = 2 * (shape.byte_length / shape.count), reach = longest < usual ? longest : usual;
  reach = reach > MAX_REACH ? 0 : (reach + PIECE - 1) / PIECE * PIECE;

  for (uint32_t i = 0, start = prefix; i < shape.count; start = ends[i++] + prefix) {
    const uint8_t *entry = data + start;
    size_t length = ends[i] - start;
    if (length > CS_QUEUE_MAX_LENGTH - SEEDED) {
      cs_leaf(leaf, seed, entry, length);
    } else {
      uint8_t *message = cs_queue_add(queue, leaf, SEEDED + length);
      uint8_t *copy = put_seeded(message, CS_TAG_LEAF, seed);
      if (length <= reach && start + reach <= shape.byte_length) {
        for (size_t done = 0; done < reach; done += PIECE) {
          memcpy(copy + done, entry + done, PIECE);
          __asm__ volatile(""); /* Keeps the compiler from turning the loop into a call. */
        }
      } else {
        memcpy(copy, entry, length);
      }
      cs_pad(message, SEEDED + length);
    }
    leaf += CS_HASH_BYTES;
    seed += CS_SEED_BYTES;
  }
}

/* Returns the data after the group. */
static const uint8_t *digest_group(uint8_t *digests, uint8_t *framed, cs_workspace *workspace, const uint8_t *data,
                                   const cs_shape *shapes, const uint8_t *seeds, size_t count) {
  cs_queue *queue = &workspace->queue;
  member group[CS_BATCH];
  uint8_t *outputs[CS_BATCH], *message = workspace->digest_messages, *entry_seeds = workspace->entry_seeds;

  for (size_t i = 0; i < count; i++) {
    group[i] = (member){&shapes[i], seeds + i * CS_SEED_BYTES, entry_seeds, message};
    outputs[i] = digests + i * CS_HASH_BYTES;
    message[0] = CS_TAG_DIGEST;
    cs_pad(message, digest_length(&shapes[i]));
    message += 64 * digest_blocks(&shapes[i]);
    entry_seeds += CS_HASH_BYTES * seed_pairs(&shapes[i]);
  }
  for (size_t i = 0; i < count; i++) queue_seeds(queue, &group[i]);
  cs_queue_flush(queue);

  for (size_t i = 0; i < count; data += shapes[i++].byte_length) {
    framed[i] = (uint8_t)find_entries(workspace->entry_ends, data, &shapes[i]);
    if (framed[i]) queue_leaves(queue, &group[i], data, workspace->entry_ends);
  }
  cs_queue_flush(queue);

  for (size_t i = 0, alike; i < count; i += alike) {
    size_t blocks = digest_blocks(&shapes[i]);
    for (alike = 1; i + alike < count && digest_blocks(&shapes[i + alike]) == blocks;) alike++;
    cs_hash_padded(outputs + i, group[i].digest_message, blocks, alike);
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
