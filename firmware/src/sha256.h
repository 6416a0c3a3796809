/* SHA-256 (FIPS 180-4). */
#ifndef CS_SHA256_H
#define CS_SHA256_H

#include "coldseal.h"

extern const uint32_t cs_sha256_iv[8];
extern const uint32_t cs_sha256_k[64];

/* Section 4.1.2. They work on vectors of words too. */
#define CS_ROTR(x, n) ((x) >> (n) | (x) << (32 - (n)))
#define CS_CH(x, y, z) ((z) ^ ((x) & ((y) ^ (z))))
#define CS_MAJ(x, y, z) ((y) ^ (((x) ^ (y)) & ((y) ^ (z))))
#define CS_SUM0(x) (CS_ROTR(x, 2) ^ CS_ROTR(x, 13) ^ CS_ROTR(x, 22))
#define CS_SUM1(x) (CS_ROTR(x, 6) ^ CS_ROTR(x, 11) ^ CS_ROTR(x, 25))
#define CS_SIGMA0(x) (CS_ROTR(x, 7) ^ CS_ROTR(x, 18) ^ (x) >> 3)
#define CS_SIGMA1(x) (CS_ROTR(x, 17) ^ CS_ROTR(x, 19) ^ (x) >> 10)

/* Builds for size keep their loops. */
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define CS_UNROLL _Pragma("GCC unroll 64")
#define CS_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define CS_UNROLL
#define CS_KEEP_LOOP
#endif

/* Section 6.2.2, on the working variables `v[8]` and the message block `w[16]`. The variables stay in
 * place and their roles rotate. Only 16 rounds are unrolled, so that the code fits the decoder's cache. */
#define CS_VAR(v, role, t) (v)[((role) + 16 - (t)) % 8]
#define CS_SHA256_ROUND(v, input, t)                                                                        \
  CS_VAR(v, 7, t) += (input) + CS_CH(CS_VAR(v, 4, t), CS_VAR(v, 5, t), CS_VAR(v, 6, t)) +                   \
                     CS_SUM1(CS_VAR(v, 4, t));                                                              \
  CS_VAR(v, 3, t) += CS_VAR(v, 7, t);                                                                       \
  CS_VAR(v, 7, t) += CS_MAJ(CS_VAR(v, 0, t), CS_VAR(v, 1, t), CS_VAR(v, 2, t)) + CS_SUM0(CS_VAR(v, 0, t))
#define CS_SHA256_ROUNDS(v, w)                                                                              \
  CS_KEEP_LOOP for (const uint32_t *k = cs_sha256_k; k < cs_sha256_k + 48; k += 16) {                       \
    CS_UNROLL for (int t = 0; t < 16; t++) {                                                                \
      CS_SHA256_ROUND(v, k[t] + (w)[t], t);                                                                 \
      (w)[t] += CS_SIGMA1((w)[(t + 14) % 16]) + (w)[(t + 9) % 16] + CS_SIGMA0((w)[(t + 1) % 16]);           \
    }                                                                                                       \
  }                                                                                                         \
  CS_UNROLL for (int t = 0; t < 16; t++) { CS_SHA256_ROUND(v, cs_sha256_k[48 + t] + (w)[t], t); }

void cs_sha256_compress_portable(uint32_t state[8], const uint8_t *blocks, size_t count);

/* A port with faster code defines CS_OWN_COMPRESS and supplies this function. */
#ifdef CS_OWN_COMPRESS
void cs_sha256_compress(uint32_t state[8], const uint8_t *blocks, size_t count);
#else
#define cs_sha256_compress cs_sha256_compress_portable
#endif

void cs_sha256_init(cs_sha256 *hash);
/* Starts a hash with its domain tag. */
void cs_sha256_start(cs_sha256 *hash, uint8_t tag);
void cs_sha256_update(cs_sha256 *hash, const uint8_t *bytes, size_t length);
/* Wipes `hash`. */
void cs_sha256_finish(uint8_t out[CS_HASH_BYTES], cs_sha256 *hash);

#endif
