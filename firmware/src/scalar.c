#include "scalar.h"

#include "sha256.h"

static const cs_scalar ORDER = {{
    0x5cf5d3ed, 0x5812631a, 0xa2f79cd6, 0x14def9de, 0x00000000, 0x00000000, 0x00000000, 0x10000000,
}};
/* 2^256 and 2^512, mod q. */
static const cs_scalar RADIX = {{
    0x8d98951d, 0xd6ec3174, 0x737dcf70, 0xc6ef5bf4, 0xfffffffe, 0xffffffff, 0xffffffff, 0x0fffffff,
}};
static const cs_scalar RADIX_SQUARED = {{
    0x449c0f01, 0xa40611e3, 0x68859347, 0xd00e1ba7, 0x17f5be65, 0xceec73d2, 0x7c309a3d, 0x0399411b,
}};
/* -1/q mod 2^32. */
#define ORDER_INVERSE 0x12547e1bul

void cs_scalar_load(cs_scalar *out, const uint8_t bytes[32]) {
  for (int i = 0; i < 8; i++, bytes += 4)
    out->limb[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

void cs_scalar_store(uint8_t bytes[32], const cs_scalar *a) {
  CS_UNROLL for (int i = 0; i < 32; i++) bytes[i] = (uint8_t)(a->limb[i / 4] >> (8 * (i % 4)));
}

/* a + (b & mask), mod 2^256. */
static void add_masked(cs_scalar *out, const cs_scalar *a, const cs_scalar *b, uint32_t mask) {
  uint64_t carry = 0;
  for (int i = 0; i < 8; i++) {
    carry += (uint64_t)a->limb[i] + (b->limb[i] & mask);
    out->limb[i] = (uint32_t)carry;
    carry >>= 32;
  }
}

/* Right whenever -q <= a - b < q, so with b = q it also reduces any a < 2q. */
void cs_scalar_subtract(cs_scalar *out, const cs_scalar *a, const cs_scalar *b) {
  uint32_t borrow = 0;
  for (int i = 0; i < 8; i++) {
    uint64_t difference = (uint64_t)a->limb[i] - b->limb[i] - borrow;
    out->limb[i] = (uint32_t)difference;
    borrow = (uint32_t)(difference >> 63);
  }
  /* Volatile, so that the compiler cannot turn the mask back into a branch. */
  volatile uint32_t mask = 0 - borrow;
  add_masked(out, out, &ORDER, mask);
}

void cs_scalar_add(cs_scalar *out, const cs_scalar *a, const cs_scalar *b) {
  add_masked(out, a, b, 0xfffffffful);
  cs_scalar_subtract(out, out, &ORDER);
}

/* Montgomery multiplication. With b < q the total stays below 2q < 2^254 after each step, so the
 * two carries together fit its top limb. */
void cs_scalar_multiply(cs_scalar *out, const cs_scalar *a, const cs_scalar *b_scaled) {
  cs_scalar total = {{0}};
  for (int i = 0; i < 8; i++) {
    uint32_t m = (uint32_t)((total.limb[0] + a->limb[i] * b_scaled->limb[0]) * ORDER_INVERSE);
    uint64_t product = 0, reduced = 0;
    CS_UNROLL for (int j = 0; j < 8; j++) {
      product = (product >> 32) + total.limb[j] + (uint64_t)a->limb[i] * b_scaled->limb[j];
      reduced = (reduced >> 32) + (uint32_t)product + (uint64_t)m * ORDER.limb[j];
      if (j > 0) total.limb[j - 1] = (uint32_t)reduced;
    }
    total.limb[7] = (uint32_t)((product >> 32) + (reduced >> 32));
  }
  cs_scalar_subtract(out, &total, &ORDER);
  cs_wipe(&total, sizeof total);
}

void cs_scalar_scale(cs_scalar *out, const cs_scalar *b) { cs_scalar_multiply(out, b, &RADIX_SQUARED); }

void cs_scalar_reduce(cs_scalar *out, const cs_scalar *low, const cs_scalar *high) {
  cs_scalar upper;
  cs_scalar_scale(&upper, high);
  cs_scalar_multiply(out, low, &RADIX);
  cs_scalar_add(out, out, &upper);
  cs_wipe(&upper, sizeof upper);
}
