#include "framing.h"

#include <string.h>

#include "bytes.h"

/* `newline_bits` gives one bit for each of 64 bytes. */
#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define CAN_SCAN 1
#define SCAN_TARGET

static inline uint64_t newline_bits(const uint8_t *at) {
  uint64_t bits = 0;
  for (int i = 0; i < 64; i += 16)
    bits |= (uint64_t)wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at + i), wasm_i8x16_splat('\n'))) << i;
  return bits;
}
#elif defined(__x86_64__)
#include <immintrin.h>
#define CAN_SCAN (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
#define SCAN_TARGET __attribute__((target("avx2,bmi")))

SCAN_TARGET static inline uint64_t newline_bits(const uint8_t *at) {
  uint64_t bits = 0;
  for (int i = 0; i < 64; i += 32) {
    __m256i equal = _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)(at + i)), _mm256_set1_epi8('\n'));
    bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(equal) << i;
  }
  return bits;
}
#endif

#ifdef CAN_SCAN
/* Line lengths are unpredictable, so the usual cases, no or one newline in 64 bytes, take no branch.
 * Returns how many ends it found, in the first `*scanned` bytes. */
SCAN_TARGET static uint32_t scan_lines(uint32_t *ends, uint32_t *scanned, uint32_t most, const uint8_t *data,
                                       uint32_t length) {
  size_t count = 0, at = 0;
  for (; count < most && at + 64 <= length; at += 64) {
    uint64_t found = newline_bits(data + at);
    do {
      ends[count] = (uint32_t)at + 1 + (uint32_t)__builtin_ctzll(found | 1ull << 63);
      count += found != 0;
      found &= found - 1;
    } while (found);
  }
  *scanned = (uint32_t)at;
  return (uint32_t)count;
}
#endif

static uint32_t line_ends(uint32_t *ends, uint32_t most, const uint8_t *data, uint32_t length) {
  uint32_t count = 0, at = 0;
#ifdef CAN_SCAN
  if (CAN_SCAN) count = scan_lines(ends, &at, most, data, length);
#endif
  for (const uint8_t *newline; count < most && (newline = memchr(data + at, '\n', length - at)); count++)
    ends[count] = at = (uint32_t)(newline + 1 - data);
  return count < most ? count : most;
}

uint32_t cs_entry_ends(uint32_t *ends, uint32_t most, const uint8_t *data, uint32_t length, const cs_shape *layout) {
  uint32_t count = 0, size = layout->record_size;
  if (layout->framing == CS_LINES) return line_ends(ends, most, data, length);
  if (layout->framing == CS_FIXED) {
    if (size == 0) return 0;
    if (length / size < most) most = length / size;
    for (; count < most; count++) ends[count] = (count + 1) * size;
    return count;
  }
  for (uint32_t at = 0; count < most && length - at >= CS_PREFIX_BYTES; count++) {
    size = cs_load32(data + at);
    if (size > length - at - CS_PREFIX_BYTES) break;
    ends[count] = at += CS_PREFIX_BYTES + size;
  }
  return count;
}

size_t cs_split_epochs(cs_shape *shapes, size_t room, uint32_t *scratch_ends, const uint8_t *data, size_t length,
                       cs_shape full, int last) {
  size_t found = 0;
  while (found < room && length > 0) {
    cs_shape shape = {0, 0, full.framing, full.record_size, 0};
    int capped = length >= CS_MAX_EPOCH_BYTES;
    uint32_t window = (uint32_t)(capped ? CS_MAX_EPOCH_BYTES : length);
    shape.count = cs_entry_ends(scratch_ends, full.count, data, window, &full);
    if (shape.count > 0) shape.byte_length = scratch_ends[shape.count - 1];

    if (shape.count < full.count) {
      if (!capped && !last) break;
      /* A line that only fails to fit waits for the next epoch; one that fits no epoch is cut. */
      int rest_is_open = shape.framing == CS_LINES && (!capped || shape.count == 0);
      if (rest_is_open && shape.byte_length < window) {
        shape.open_length = window - shape.byte_length;
        shape.byte_length = window;
        shape.count++;
      }
      if (shape.count == 0) break;
    }
    shapes[found++] = shape;
    data += shape.byte_length;
    length -= shape.byte_length;
  }
  return found;
}

size_t cs_count_lines(const uint8_t *data, size_t length) {
  size_t lines = 0;
  for (size_t i = 0; i < length; i++) lines += data[i] == '\n';
  return lines;
}
