/* Arithmetic mod q, the order of ristretto255. No value steers a branch or an address. */
#ifndef CS_SCALAR_H
#define CS_SCALAR_H

#include "coldseal.h"

/* Little-endian, and not reduced. */
void cs_scalar_load(cs_scalar *out, const uint8_t bytes[32]);
void cs_scalar_store(uint8_t bytes[32], const cs_scalar *a);
/* (low + high * 2^256) mod q, for any two. */
void cs_scalar_reduce(cs_scalar *out, const cs_scalar *low, const cs_scalar *high);

/* These two need a, b < q. */
void cs_scalar_add(cs_scalar *out, const cs_scalar *a, const cs_scalar *b);
void cs_scalar_subtract(cs_scalar *out, const cs_scalar *a, const cs_scalar *b);

/* b * 2^256 mod q, the form in which `cs_scalar_multiply` takes its second factor. */
void cs_scalar_scale(cs_scalar *out, const cs_scalar *b);
/* a * b mod q, for any a. */
void cs_scalar_multiply(cs_scalar *out, const cs_scalar *a, const cs_scalar *b_scaled);

#endif
