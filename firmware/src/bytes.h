#ifndef CS_BYTES_H
#define CS_BYTES_H

#include <stdint.h>

/* Every use of SHA-256 starts with its own tag. */
enum {
  CS_TAG_ENTRY_SEEDS = 0x01,
  CS_TAG_LEAF = 0x02,
  CS_TAG_SEED_HASH = 0x03,
  CS_TAG_DIGEST = 0x04,
  CS_TAG_CHAIN = 0x05,
  CS_TAG_SEED_TREE = 0x07,
  CS_TAG_SCALAR = 0x0a,
  CS_TAG_ROOT_SEED = 0x0b
};

static inline uint32_t cs_load32(const uint8_t *in) {
  return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

/* These write big-endian, and return the next byte's address. */
static inline uint8_t *cs_put16(uint8_t *out, uint16_t value) {
  out[0] = (uint8_t)(value >> 8);
  out[1] = (uint8_t)value;
  return out + 2;
}

static inline uint8_t *cs_put32(uint8_t *out, uint32_t value) {
  return cs_put16(cs_put16(out, (uint16_t)(value >> 16)), (uint16_t)value);
}

static inline uint8_t *cs_put64(uint8_t *out, uint64_t value) {
  return cs_put32(cs_put32(out, (uint32_t)(value >> 32)), (uint32_t)value);
}

#endif
