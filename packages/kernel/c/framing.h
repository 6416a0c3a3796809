/* Dividing bytes into entries and epochs. */
#ifndef CS_FRAMING_H
#define CS_FRAMING_H

#include <string.h>

#include "bytes.h"
#include "log_layer.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

static inline const uint8_t *cs_find_newline(const uint8_t *at, const uint8_t *end) {
#if defined(__wasm_simd128__)
  /* The C library's memchr has no vector path there. */
  for (; end - at >= 16; at += 16) {
    uint32_t found = wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), wasm_i8x16_splat('\n')));
    if (found) return at + __builtin_ctz(found);
  }
#endif
  return at < end ? memchr(at, '\n', (size_t)(end - at)) : NULL;
}

/* Where the entry that starts at `at` stops, or null if it does not stop by `end`. */
static inline const uint8_t *cs_entry_end(const uint8_t *at, const uint8_t *end, uint32_t framing,
                                          uint32_t record_size) {
  size_t available = (size_t)(end - at);
  if (framing == CS_LINES) {
    const uint8_t *newline = cs_find_newline(at, end);
    return newline ? newline + 1 : NULL;
  }
  if (framing == CS_FIXED) return record_size > 0 && record_size <= available ? at + record_size : NULL;
  if (available < CS_PREFIX_BYTES || cs_load32(at) > available - CS_PREFIX_BYTES) return NULL;
  return at + CS_PREFIX_BYTES + cs_load32(at);
}

/* Fills `shapes` with epochs like `full`, whose count is the most that one may hold. Returns how many. */
size_t cs_split_epochs(cs_shape *shapes, size_t room, const uint8_t *data, size_t length, cs_shape full, int last);

size_t cs_count_lines(const uint8_t *data, size_t length);

#endif
