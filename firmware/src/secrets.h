#ifndef CS_SECRETS_H
#define CS_SECRETS_H

#include "coldseal.h"

enum { CS_PURPOSE_KEY = 0, CS_PURPOSE_NONCE = 1 };

/* 64 bytes of hash output mod q: a short or biased nonce would give the key away. */
void cs_secret_scalar(cs_scalar *out, const uint8_t secret[CS_HASH_BYTES], uint8_t purpose, uint32_t index);

#endif
