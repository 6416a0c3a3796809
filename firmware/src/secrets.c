#include "secrets.h"

#include "bytes.h"
#include "scalar.h"
#include "sha256.h"

void cs_secret_scalar(cs_scalar *out, const uint8_t secret[CS_HASH_BYTES], uint8_t purpose, uint32_t index) {
  uint8_t place[6], bytes[CS_HASH_BYTES];
  cs_scalar halves[2];
  cs_sha256 hash;
  place[0] = purpose;
  cs_put32(place + 1, index);
  for (uint8_t half = 0; half < 2; half++) {
    place[5] = half;
    cs_sha256_start(&hash, CS_TAG_SCALAR);
    cs_sha256_update(&hash, secret, CS_HASH_BYTES);
    cs_sha256_update(&hash, place, sizeof place);
    cs_sha256_finish(bytes, &hash);
    cs_scalar_load(&halves[half], bytes);
  }
  cs_scalar_reduce(out, &halves[0], &halves[1]);
  cs_wipe(bytes, sizeof bytes);
  cs_wipe(halves, sizeof halves);
}

void cs_key_logarithm(uint8_t y[CS_HASH_BYTES], const uint8_t secret[CS_HASH_BYTES]) {
  cs_scalar scalar;
  cs_secret_scalar(&scalar, secret, CS_PURPOSE_KEY, 0);
  cs_scalar_store(y, &scalar);
  cs_wipe(&scalar, sizeof scalar);
}

void cs_table_logarithms(uint8_t *out, uint8_t sum[CS_HASH_BYTES], const uint8_t secret[CS_HASH_BYTES],
                         uint32_t first, uint32_t count) {
  cs_scalar total, nonce;
  cs_scalar_load(&total, sum);
  for (uint32_t i = 0; i < count; i++, out += CS_HASH_BYTES) {
    cs_secret_scalar(&nonce, secret, CS_PURPOSE_NONCE, first + i);
    cs_scalar_add(&total, &total, &nonce);
    cs_scalar_store(out, &total);
  }
  cs_scalar_store(sum, &total);
  cs_wipe(&total, sizeof total);
  cs_wipe(&nonce, sizeof nonce);
}
