/* The x86 SHA extensions. One message leaves the unit idle half of the time, so several interleave. */
#if defined(__x86_64__) && !defined(__clang__)
/* GCC leaves these off on x86. They order the lanes' work around the spills, for about 5%. */
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "backend.h"

#if defined(__x86_64__)

#include <cpuid.h>
#include <immintrin.h>

#define LANES 3
#define TARGET __attribute__((target("sha,sse4.1")))
#define INLINE TARGET __attribute__((always_inline)) static inline

/* The instructions want the state as (a, b, e, f) and (c, d, g, h), highest word first. */
typedef struct {
  __m128i abef, cdgh;
} lane_state;

INLINE __m128i load(const void *address) { return _mm_loadu_si128((const __m128i *)address); }

INLINE __m128i swap_bytes(__m128i words) {
  return _mm_shuffle_epi8(words, _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203));
}

INLINE lane_state pack(const uint32_t state[8]) {
  __m128i abcd = load(state), efgh = load(state + 4);
  return (lane_state){_mm_shuffle_epi32(_mm_unpacklo_epi64(abcd, efgh), 0x1b),
                      _mm_shuffle_epi32(_mm_unpackhi_epi64(abcd, efgh), 0x1b)};
}

/* `order` rearranges the bytes of (d, c, b, a), then of (h, g, f, e). */
INLINE void unpack(void *out, lane_state state, __m128i order) {
  _mm_storeu_si128((__m128i *)out, _mm_shuffle_epi8(_mm_unpackhi_epi64(state.cdgh, state.abef), order));
  _mm_storeu_si128((__m128i *)out + 1, _mm_shuffle_epi8(_mm_unpacklo_epi64(state.cdgh, state.abef), order));
}

INLINE void compress_lanes(lane_state *state, const uint8_t *block, size_t stride, const int lanes) {
  lane_state v[LANES];
  __m128i w[LANES][4];
  CS_UNROLL for (int lane = 0; lane < lanes; lane++) v[lane] = state[lane];
  CS_UNROLL for (int quad = 0; quad < 16; quad++) {
    CS_UNROLL for (int lane = 0; lane < lanes; lane++) {
      __m128i *last = w[lane];
      if (quad < 4) {
        last[quad] = swap_bytes(load(block + (size_t)lane * stride + 16 * quad));
      } else {
        __m128i partial = _mm_sha256msg1_epu32(last[quad % 4], last[(quad + 1) % 4]);
        partial = _mm_add_epi32(partial, _mm_alignr_epi8(last[(quad + 3) % 4], last[(quad + 2) % 4], 4));
        last[quad % 4] = _mm_sha256msg2_epu32(partial, last[(quad + 3) % 4]);
      }
      __m128i input = _mm_add_epi32(last[quad % 4], load(cs_sha256_k + 4 * quad));
      v[lane].cdgh = _mm_sha256rnds2_epu32(v[lane].cdgh, v[lane].abef, input);
      v[lane].abef = _mm_sha256rnds2_epu32(v[lane].abef, v[lane].cdgh, _mm_shuffle_epi32(input, 0x0e));
    }
  }
  CS_UNROLL for (int lane = 0; lane < lanes; lane++) {
    state[lane].abef = _mm_add_epi32(state[lane].abef, v[lane].abef);
    state[lane].cdgh = _mm_add_epi32(state[lane].cdgh, v[lane].cdgh);
  }
}

INLINE void hash_lanes(uint8_t *const *digests, const uint8_t *messages, size_t blocks, const int lanes) {
  lane_state state[LANES];
  CS_UNROLL for (int lane = 0; lane < lanes; lane++) state[lane] = pack(cs_sha256_iv);
  for (size_t block = 0; block < blocks; block++) compress_lanes(state, messages + 64 * block, 64 * blocks, lanes);
  CS_UNROLL for (int lane = 0; lane < lanes; lane++)
    unpack(digests[lane], state[lane], _mm_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f));
}

TARGET static void hash_padded(uint8_t *const *digests, const uint8_t *messages, size_t blocks, size_t count) {
  /* One-block messages overlap with the next ones by themselves, and spill fewer registers in pairs. */
  for (; blocks > 1 && count >= LANES; count -= LANES, digests += LANES, messages += LANES * blocks * 64)
    hash_lanes(digests, messages, blocks, LANES);
  for (; count >= 2; count -= 2, digests += 2, messages += 2 * blocks * 64) hash_lanes(digests, messages, blocks, 2);
  if (count == 1) hash_lanes(digests, messages, blocks, 1);
}

TARGET static void compress(uint32_t state[8], const uint8_t *blocks, size_t count) {
  lane_state packed = pack(state);
  for (; count > 0; count--, blocks += 64) compress_lanes(&packed, blocks, 0, 1);
  unpack(state, packed, _mm_set_epi64x(0x0302010007060504, 0x0b0a09080f0e0d0c));
}

static int available(void) {
  /* CPUID takes microseconds in a virtual machine, so each thread asks once. */
  static _Thread_local int answer = -1;
  unsigned a, b, c, d;
  if (answer < 0)
    answer = __get_cpuid(1, &a, &b, &c, &d) && c & bit_SSE4_1 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_SHA;
  return answer;
}

const cs_backend cs_backend_sha_ni = {available, compress, hash_padded};

#else
const cs_backend cs_backend_sha_ni = {0};
#endif
