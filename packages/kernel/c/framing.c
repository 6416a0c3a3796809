#include "framing.h"

#include <string.h>

#include "bytes.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define NEWLINE_BITS(at) wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), wasm_i8x16_splat('\n')))
#elif defined(__SSE2__)
#include <emmintrin.h>
#define NEWLINE_BITS(at) _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)(at)), _mm_set1_epi8('\n')))
#endif

static uint32_t line_ends(uint32_t *ends, uint32_t most, const uint8_t *data, uint32_t length) {
  uint32_t count = 0, at = 0;
#ifdef NEWLINE_BITS
  /* Line lengths are unpredictable, so the usual cases, no or one newline in 64 bytes, take no branch. */
  for (; count < most && length - at >= 64; at += 64) {
    uint64_t found = 0;
    for (int i = 0; i < 4; i++) found |= (uint64_t)(uint32_t)NEWLINE_BITS(data + at + 16 * i) << (16 * i);
    do {
      ends[count] = at + 1 + (uint32_t)__builtin_ctzll(found | 1ull << 63);
      count += found != 0;
      found &= found - 1;
    } while (found);
  }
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
