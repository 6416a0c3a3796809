/* Random epochs in buffers of exactly their size, for the sanitizers. All back ends must agree. */
#include <stdio.h>
#include <stdlib.h>

#include "call.h"
#include "workspace.h"

enum { SPLIT = 1, DIGEST = 2, ANCHOR = 3, FIND = 4, MAX_EPOCHS = 40, ROUNDS = 300 };

cs_workspace *cs_thread_workspace(void) {
  static cs_workspace workspace;
  return &workspace;
}

static uint32_t below(uint32_t limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(state >> 33) % limit;
}

static cs_buffer sized(size_t length) { return (cs_buffer){calloc(1, length), length}; }

static cs_buffer random_data(uint32_t framing) {
  uint32_t spacing = 1u << below(13);
  cs_buffer data = sized(1 + below(1u << (4 + below(15))));
  for (size_t i = 0; i < data.length; i++) data.bytes[i] = below(spacing) == 0 ? '\n' : (uint8_t)(11 + below(245));
  for (size_t at = 0, length; framing == CS_PREFIXED && at + 4 <= data.length; at += 4 + length)
    cs_put32(data.bytes + at, (uint32_t)(length = below(spacing)));
  return data;
}

int main(void) {
  size_t framed_total = 0, unframed_total = 0;
  for (int round = 0; round < ROUNDS; round++) {
    uint32_t framing = below(3), sizes[] = {1, 2, 7, 256, 300, CS_MAX_ENTRIES};
    uint32_t settings[] = {sizes[below(6)], framing, framing == CS_FIXED ? 1 + below(1u << below(10)) : 0, 1};
    cs_buffer data = random_data(framing), plan = sized(MAX_EPOCHS * sizeof(cs_shape));
    size_t count = (size_t)cs_call(2 << 8 | SPLIT, (cs_buffer[CS_MAX_BUFFERS]){plan, data, {(uint8_t *)settings, 16}});
    plan.length = count * sizeof(cs_shape);
    if (count > 0 && below(3) == 0) cs_words(plan)[below((uint32_t)count * 5)] ^= 1u << below(18);

    cs_buffer seeds = sized(count * CS_SEED_BYTES), framed = sized(count), first = sized(count * CS_HASH_BYTES);
    cs_buffer digests = sized(first.length), anchors = sized(4 * count), hits = sized(64), scanned = sized(4);
    int refused = cs_call(2 << 8 | DIGEST, (cs_buffer[CS_MAX_BUFFERS]){first, framed, data, plan, seeds}) < 0;
    for (uint32_t backend = 0; backend < 2 && !refused; backend++)
      if (cs_call(backend << 8 | DIGEST, (cs_buffer[CS_MAX_BUFFERS]){digests, framed, data, plan, seeds}) == 0 &&
          memcmp(first.bytes, digests.bytes, first.length) != 0)
        return 1;
    for (size_t i = 0; i < count && !refused; i++) ++*(framed.bytes[i] ? &framed_total : &unframed_total);

    uint32_t window = 1u << below(17);
    cs_call(2 << 8 | ANCHOR, (cs_buffer[CS_MAX_BUFFERS]){anchors, data, plan});
    cs_call(2 << 8 | FIND, (cs_buffer[CS_MAX_BUFFERS]){hits, scanned, data, anchors, {(uint8_t *)&window, 4}});
  }
  printf("%zu %zu\n", framed_total, unframed_total);
  return 0;
}
