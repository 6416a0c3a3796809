/* The kernel's operations. Each checks its buffers, so no call from TypeScript can overrun one. */
#include "anchor.h"
#include "call.h"
#include "digest.h"
#include "framing.h"
#include "scalar.h"
#include "seed_tree.h"

static cs_shape *shapes_of(cs_buffer plan) { return (cs_shape *)(void *)plan.bytes; }
static size_t epochs_of(cs_buffer plan) { return plan.length / sizeof(cs_shape); }

static int plan_fits(cs_buffer plan, cs_buffer data) {
  uint64_t total = 0;
  for (size_t i = 0; i < epochs_of(plan); i++) {
    cs_shape shape = shapes_of(plan)[i];
    if (shape.count > CS_MAX_ENTRIES || shape.byte_length > CS_MAX_EPOCH_BYTES || shape.framing > CS_PREFIXED) return 0;
    total += shape.byte_length;
  }
  return total <= data.length;
}

static int32_t split_epochs(const cs_buffer *b, cs_workspace *workspace) {
  cs_buffer plan = b[0], data = b[1], settings = b[2];
  if (cs_word_count(settings) != 4) return CS_BAD_CALL;
  cs_shape full = {0, cs_words(settings)[0], cs_words(settings)[1], cs_words(settings)[2], 0};
  if (full.count == 0 || full.count > CS_MAX_ENTRIES || full.framing > CS_PREFIXED ||
      (full.framing == CS_FIXED) != (full.record_size > 0))
    return CS_BAD_CALL;
  int last = cs_words(settings)[3] != 0;
  return (int32_t)cs_split_epochs(shapes_of(plan), epochs_of(plan), workspace->entry_ends, data.bytes,
                                  data.length, full, last);
}

static int32_t digest_epochs(const cs_buffer *b, cs_workspace *workspace) {
  cs_buffer digests = b[0], framed = b[1], data = b[2], plan = b[3], seeds = b[4];
  size_t count = epochs_of(plan);
  if (!plan_fits(plan, data) || digests.length != count * CS_HASH_BYTES || framed.length != count ||
      seeds.length != count * CS_SEED_BYTES)
    return CS_BAD_CALL;
  cs_digest_epochs(digests.bytes, framed.bytes, workspace, data.bytes, shapes_of(plan), seeds.bytes, count);
  return 0;
}

static int32_t anchor_epochs(const cs_buffer *b, cs_workspace *workspace) {
  cs_buffer anchors = b[0], data = b[1], plan = b[2];
  (void)workspace;
  if (!plan_fits(plan, data) || cs_word_count(anchors) != epochs_of(plan)) return CS_BAD_CALL;
  for (size_t i = 0; i < epochs_of(plan); data.bytes += shapes_of(plan)[i++].byte_length)
    cs_words(anchors)[i] = cs_anchor(data.bytes, shapes_of(plan)[i].byte_length);
  return 0;
}

static int32_t find_anchors(const cs_buffer *b, cs_workspace *workspace) {
  cs_buffer pairs = b[0], scanned = b[1], data = b[2], sorted = b[3], settings = b[4];
  if (cs_word_count(scanned) != 1 || cs_word_count(settings) != 1) return CS_BAD_CALL;
  uint32_t window = cs_words(settings)[0];
  if (window == 0 || window & (window - 1)) return CS_BAD_CALL;
  cs_hits hits = {cs_words(pairs), cs_word_count(pairs) / 2, 0};
  cs_words(scanned)[0] = (uint32_t)cs_find_anchors(&hits, workspace, data.bytes, data.length, window,
                                                   cs_words(sorted), cs_word_count(sorted));
  return (int32_t)hits.count;
}

static int32_t chain(const cs_buffer *b, cs_workspace *workspace) {
  cs_buffer chains = b[0], key_id = b[1], before = b[2], headers = b[3], ends = b[4], digests = b[5];
  size_t count = cs_word_count(ends);
  (void)workspace;
  if (key_id.length != CS_HASH_BYTES || before.length != CS_HASH_BYTES || digests.length != chains.length ||
      chains.length != count * CS_HASH_BYTES)
    return CS_BAD_CALL;
  const uint8_t *previous = before.bytes;
  for (size_t i = 0, start = 0; i < count; start = cs_words(ends)[i++]) {
    size_t end = cs_words(ends)[i];
    uint8_t *value = chains.bytes + i * CS_HASH_BYTES;
    if (end < start || end > headers.length) return CS_BAD_CALL;
    memcpy(value, previous, CS_HASH_BYTES);
    cs_chain_step(value, key_id.bytes, headers.bytes + start, end - start, digests.bytes + i * CS_HASH_BYTES);
    previous = value;
  }
  return 0;
}

static int32_t sum_scalars(const cs_buffer *b, cs_workspace *workspace) {
  cs_buffer sum = b[0], values = b[1];
  uint64_t columns[8] = {0}, carry = 0;
  cs_scalar low, high = {{0}};
  (void)workspace;
  /* With fewer than 2^26 values, no column overflows. */
  if (sum.length != CS_HASH_BYTES || values.length % CS_HASH_BYTES || values.length > INT32_MAX) return CS_BAD_CALL;
  for (size_t at = 0; at < values.length; at += CS_HASH_BYTES) {
    cs_scalar_load(&low, values.bytes + at);
    for (int i = 0; i < 8; i++) columns[i] += low.limb[i];
  }
  for (int i = 0; i < 8; i++, carry >>= 32) low.limb[i] = (uint32_t)(carry += columns[i]);
  high.limb[0] = (uint32_t)carry;
  cs_scalar_reduce(&low, &low, &high);
  cs_scalar_store(sum.bytes, &low);
  return 0;
}

static int32_t expand_seeds(const cs_buffer *b, cs_workspace *workspace) {
  cs_buffer seeds = b[0], seed = b[1], settings = b[2];
  (void)workspace;
  if (seed.length != CS_SEED_BYTES || cs_word_count(settings) != 2) return CS_BAD_CALL;
  uint32_t height = cs_words(settings)[0], position = cs_words(settings)[1];
  size_t count = seeds.length / CS_SEED_BYTES;
  if (height > CS_MAX_DEPTH || position >= CS_MAX_CAPACITY >> height || count > (size_t)1 << height) return CS_BAD_CALL;
  cs_seed_node node = {{0}, (uint8_t)height, position};
  memcpy(node.seed, seed.bytes, CS_SEED_BYTES);
  uint32_t end = (position + 1) << height;
  cs_seed_range(seeds.bytes, &node, end - (uint32_t)count, end);
  return 0;
}

static int32_t hash_each(const cs_buffer *b, cs_workspace *workspace) {
  cs_buffer hashes = b[0], messages = b[1];
  size_t count = hashes.length / CS_HASH_BYTES;
  if (count == 0) return 0;
  size_t size = messages.length / count;
  if (size > CS_QUEUE_MAX_LENGTH || messages.length % count) return CS_BAD_CALL;
  for (size_t i = 0; i < count; i++) {
    uint8_t *message = cs_queue_add(&workspace->queue, hashes.bytes + i * CS_HASH_BYTES, size);
    memcpy(message, messages.bytes + i * size, size);
    cs_pad(message, size);
  }
  cs_queue_flush(&workspace->queue);
  return 0;
}

static int32_t count_lines(const cs_buffer *b, cs_workspace *workspace) {
  (void)workspace;
  return b[0].length > INT32_MAX ? CS_BAD_CALL : (int32_t)cs_count_lines(b[0].bytes, b[0].length);
}

/* In the order of OPERATIONS in bind.ts. The first only asks whether a back end can run. */
static int32_t (*const OPERATIONS[])(const cs_buffer *, cs_workspace *) = {
    NULL,  split_epochs, digest_epochs, anchor_epochs, find_anchors,
    chain, sum_scalars,  expand_seeds,  hash_each,     count_lines,
};

/* The low byte picks the operation, and the next one the back end. */
int32_t cs_call(uint32_t operation, const cs_buffer *buffers) {
  cs_workspace *workspace = cs_thread_workspace();
  uint32_t number = operation & 0xff;
  const cs_backend *backend = cs_backend_find(operation >> 8);
  if (!workspace || !backend || number >= sizeof OPERATIONS / sizeof *OPERATIONS) return CS_BAD_CALL;
  if (!OPERATIONS[number]) return 0;
  cs_backend_select(backend);
  return OPERATIONS[number](buffers, workspace);
}
