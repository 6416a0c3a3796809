/* Four messages at once in 128-bit vectors: WebAssembly SIMD, SSE2 or Neon. */
#include "backend.h"

#if (defined(__wasm_simd128__) || defined(__SSE2__) || defined(__ARM_NEON)) && \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && (defined(__clang__) || __GNUC__ >= 12)

#include <string.h>

#define LANES 4
typedef uint32_t words __attribute__((vector_size(16)));

static inline words swap_bytes(words x) {
#if defined(__SSE2__) && !defined(__SSSE3__)
  x = CS_ROTR(x, 16);
  return (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff);
#else
  typedef uint8_t bytes __attribute__((vector_size(16)));
  return (words)__builtin_shufflevector((bytes)x, (bytes)x, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
#endif
}

/* Turns four rows of big-endian words into four columns of native ones, or back. */
static inline void transpose(words out[4], const words in[4]) {
  words low01 = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
  words low23 = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
  words high01 = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
  words high23 = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
  out[0] = swap_bytes(__builtin_shufflevector(low01, low23, 0, 1, 4, 5));
  out[1] = swap_bytes(__builtin_shufflevector(low01, low23, 2, 3, 6, 7));
  out[2] = swap_bytes(__builtin_shufflevector(high01, high23, 0, 1, 4, 5));
  out[3] = swap_bytes(__builtin_shufflevector(high01, high23, 2, 3, 6, 7));
}

/* Not inlined: a WebAssembly engine optimizes a function only from its next call on. */
__attribute__((noinline)) static void compress_lanes(words state[8], const uint8_t *const messages[LANES],
                                                     size_t offset) {
  words v[8], w[16], rows[LANES];
  CS_UNROLL for (int quarter = 0; quarter < 4; quarter++) {
    CS_UNROLL for (int lane = 0; lane < LANES; lane++) memcpy(&rows[lane], messages[lane] + offset + 16 * quarter, 16);
    transpose(w + 4 * quarter, rows);
  }
  CS_UNROLL for (int i = 0; i < 8; i++) v[i] = state[i];
  CS_SHA256_ROUNDS(v, w)
  CS_UNROLL for (int i = 0; i < 8; i++) state[i] += v[i];
}

static void hash_lanes(uint8_t *const *digests, const uint8_t *first, size_t blocks, size_t count) {
  const uint8_t *messages[LANES];
  words state[8], rows[LANES];
  /* Idle lanes repeat the first message. */
  for (size_t lane = 0; lane < LANES; lane++) messages[lane] = first + (lane < count ? lane : 0) * blocks * 64;
  for (int i = 0; i < 8; i++) state[i] = (words){0} + cs_sha256_iv[i];
  for (size_t block = 0; block < blocks; block++) compress_lanes(state, messages, 64 * block);
  for (int half = 0; half < 2; half++) {
    transpose(rows, state + 4 * half);
    for (size_t lane = 0; lane < count; lane++) memcpy(digests[lane] + 16 * half, &rows[lane], 16);
  }
}

static void hash_padded(uint8_t *const *digests, const uint8_t *messages, size_t blocks, size_t count) {
  for (size_t done = 0; done < count; done += LANES) {
    const uint8_t *first = messages + done * blocks * 64;
    size_t left = count - done;
    if (left == 1) cs_backend_portable.hash_padded(digests + done, first, blocks, 1);
    else hash_lanes(digests + done, first, blocks, left < LANES ? left : LANES);
  }
}

static int available(void) { return 1; }

const cs_backend cs_backend_simd = {available, cs_sha256_compress_portable, hash_padded};

#else
const cs_backend cs_backend_simd = {0};
#endif
