/* Epoch digests in bulk. An epoch's entries fill the lanes for its seeds and its leaves. Its digest is
 * one long message, so epochs go in groups, whose digests fill the lanes together. */
#include "digest.h"

#include "avx2.h"
#include "framing.h"

#define SEEDED (1 + CS_SEED_BYTES)
#define LEAVES_AT (1 + CS_HASH_BYTES)
#define PIECE 32
#define MAX_REACH (CS_QUEUE_SPILL - 2 * PIECE)

typedef uint8_t piece __attribute__((vector_size(PIECE), aligned(1), may_alias));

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

/* One-block messages of one length. The slots are padded once, and then only what differs is written. */
typedef struct {
  _Alignas(64) uint8_t slots[CS_BATCH + 1][64];
} alike;

static void prepare_alike(alike *batch, uint8_t tag, const uint8_t *seed, size_t length, size_t total) {
  for (size_t slot = 0; slot < CS_BATCH && slot < total; slot++) {
    put_seeded(batch->slots[slot], tag, seed);
    cs_pad(batch->slots[slot], length);
  }
}

static inline void hash_alike(uint8_t *hashes, const alike *batch, size_t count) {
  uint8_t *outputs[CS_BATCH];
  for (size_t slot = 0; slot < CS_BATCH; slot++) outputs[slot] = hashes + slot * CS_HASH_BYTES;
  cs_hash_padded(outputs, batch->slots[0], 1, count);
}

static inline size_t batch_size(size_t left) { return left < CS_BATCH ? left : CS_BATCH; }

static void derive_seeds(cs_queue *queue, const member *epoch) {
  uint8_t *seed_hash = cs_queue_add(queue, epoch->digest_message + 1, SEEDED);
  put_seeded(seed_hash, CS_TAG_SEED_HASH, epoch->seed);
  cs_pad(seed_hash, SEEDED);

  alike batch;
  size_t pairs = seed_pairs(epoch->shape);
  prepare_alike(&batch, CS_TAG_ENTRY_SEEDS, epoch->seed, SEEDED + 2, pairs);
  for (size_t first = 0; first < pairs; first += CS_BATCH) {
    size_t count = batch_size(pairs - first);
    for (size_t slot = 0; slot < count; slot++) cs_put16(batch.slots[slot] + SEEDED, (uint16_t)(first + slot));
    hash_alike(epoch->entry_seeds + first * CS_HASH_BYTES, &batch, count);
  }
}

/* Records that fit one block, and that two overlapping moves can copy. */
static int has_short_records(const cs_shape *shape) {
  return shape->framing == CS_FIXED && shape->record_size >= 16 && shape->record_size <= 32;
}

static void hash_short_records(const member *epoch, const uint8_t *record) {
  const uint8_t *seed = epoch->entry_seeds;
  size_t size = epoch->shape->record_size, total = epoch->shape->count;
  alike batch;
  prepare_alike(&batch, CS_TAG_LEAF, seed, SEEDED + size, total);
  for (size_t first = 0; first < total; first += CS_BATCH) {
    size_t count = batch_size(total - first);
    for (size_t slot = 0; slot < count; slot++, seed += CS_SEED_BYTES, record += size) {
      uint8_t *copy = put_seeded(batch.slots[slot], CS_TAG_LEAF, seed);
      memcpy(copy, record, 16);
      memcpy(copy + size - 16, record + size - 16, 16);
    }
    hash_alike(epoch->digest_message + LEAVES_AT + first * CS_HASH_BYTES, &batch, count);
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

/* Copying the same number of bytes for every entry, more than it has, beats a mispredicted loop. This
 * gives that number, chosen so that all moves after the first are aligned in the message. */
static inline uint32_t reach_for(const cs_shape *shape, const uint32_t *ends) {
  uint32_t longest = ends[0], usual = 2 * (shape->byte_length / shape->count);
  for (size_t i = 1; i < shape->count; i++) longest = ends[i] - ends[i - 1] > longest ? ends[i] - ends[i - 1] : longest;
  uint32_t wanted = longest < usual ? longest : usual;
  return (wanted > MAX_REACH ? 0 : (SEEDED + wanted - 1) / PIECE * PIECE) + PIECE - SEEDED;
}

CS_ALSO_AVX2 static void queue_leaves(cs_queue *queue, const member *epoch, const uint8_t *data,
                                      const uint32_t *ends) {
  const cs_shape shape = *epoch->shape;
  const uint8_t *seed = epoch->entry_seeds;
  uint8_t *leaf = epoch->digest_message + LEAVES_AT;
  size_t prefix = shape.framing == CS_PREFIXED ? CS_PREFIX_BYTES : 0, reach = reach_for(&shape, ends);

  for (size_t i = 0, start = prefix; i < shape.count; start = ends[i++] + prefix) {
    const uint8_t *entry = data + start;
    size_t length = ends[i] - start;
    /* The next epoch's bytes can reach the cache while these are hashed. */
    __builtin_prefetch((const void *)((uintptr_t)entry + shape.byte_length), 0, 2);
    __builtin_prefetch((const void *)((uintptr_t)entry + shape.byte_length + 64), 0, 2);
    if (length > CS_QUEUE_MAX_LENGTH - SEEDED) {
      cs_leaf(leaf, seed, entry, length);
    } else {
      uint8_t *message = cs_queue_add(queue, leaf, SEEDED + length);
      uint8_t *copy = put_seeded(message, CS_TAG_LEAF, seed);
      if (length <= reach && start + reach < shape.byte_length) {
        memcpy(copy, entry, 16);
        for (size_t done = PIECE - SEEDED; done < reach; done += PIECE) {
          *(piece *)(copy + done) = *(const piece *)(entry + done);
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
  uint8_t *outputs[CS_BATCH], *message = workspace->digest_messages;

  for (size_t i = 0; i < count; i++) {
    group[i] = (member){&shapes[i], seeds + i * CS_SEED_BYTES, workspace->entry_seeds, message};
    outputs[i] = digests + i * CS_HASH_BYTES;
    message[0] = CS_TAG_DIGEST;
    cs_pad(message, digest_length(&shapes[i]));
    message += 64 * digest_blocks(&shapes[i]);
  }

  for (size_t i = 0; i < count; data += shapes[i++].byte_length) {
    derive_seeds(queue, &group[i]);
    framed[i] = (uint8_t)find_entries(workspace->entry_ends, data, &shapes[i]);
    if (!framed[i] || shapes[i].count == 0) continue;
    if (has_short_records(&shapes[i])) hash_short_records(&group[i], data);
    else queue_leaves(queue, &group[i], data, workspace->entry_ends);
  }
  cs_queue_flush(queue);

  for (size_t i = 0, run; i < count; i += run) {
    size_t blocks = digest_blocks(&shapes[i]);
    for (run = 1; i + run < count && digest_blocks(&shapes[i + run]) == blocks;) run++;
    cs_hash_padded(outputs + i, group[i].digest_message, blocks, run);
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
