#include "anchor.h"

#include "avx2.h"

#define BASE 0x9e3779b1u
#define MAX_WINDOW 65536u
#define STRIDE 256

static uint32_t base_to(uint32_t exponent) {
  uint32_t result = 1;
  for (uint32_t square = BASE; exponent > 0; exponent >>= 1, square *= square)
    if (exponent & 1) result *= square;
  return result;
}

/* `window` is a power of two. Horner's rule runs down STRIDE columns apart, so that it vectorizes. */
CS_ALSO_AVX2 static uint32_t checksum(const uint8_t *data, uint32_t window) {
  uint32_t columns[STRIDE] = {0}, width = window < STRIDE ? window : STRIDE, step = base_to(STRIDE);
  for (uint32_t row = 0; row < window; row += width, data += width)
    for (size_t i = 0; i < width; i++) columns[i] = columns[i] * step + data[i];
  for (width /= 2; width > 0; width /= 2) {
    step = base_to(width);
    for (size_t i = 0; i < width; i++) columns[i] = columns[i] * step + columns[i + width];
  }
  return columns[0];
}

uint32_t cs_anchor(const uint8_t *data, uint32_t byte_length) {
  uint32_t window = MAX_WINDOW;
  while (window > byte_length) window /= 2;
  return checksum(data, window);
}

static int contains(const uint32_t *sorted, size_t count, uint32_t value) {
  size_t low = 0, high = count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low < count && sorted[low] == value;
}

size_t cs_find_anchors(cs_hits *hits, cs_workspace *workspace, const uint8_t *data, size_t length, uint32_t window,
                       const uint32_t *sorted, size_t count) {
  if (length < window) return 0;
  /* A bitmap of the anchors' top bits turns away nearly every position. */
  uint8_t *filter = workspace->anchor_filter;
  unsigned bits = 13;
  while (bits < CS_FILTER_MAX_BITS && ((size_t)1 << bits) / 512 < count) bits++;
  unsigned shift = 32 - bits;
  memset(filter, 0, (size_t)1 << (bits - 3));
  for (size_t i = 0; i < count; i++) filter[sorted[i] >> shift >> 3] |= (uint8_t)(1 << (sorted[i] >> shift & 7));

  uint32_t value = checksum(data, window), leaving = base_to(window);
  for (size_t position = 0;; position++) {
    if (filter[value >> shift >> 3] >> (value >> shift & 7) & 1 && contains(sorted, count, value)) {
      if (hits->count == hits->room) return position;
      hits->pairs[2 * hits->count] = (uint32_t)position;
      hits->pairs[2 * hits->count++ + 1] = value;
    }
    if (position + window == length) return position + 1;
    value = value * BASE + (data[position + window] - data[position] * leaving);
  }
}
