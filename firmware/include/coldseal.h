/* The Coldseal signer: POSLO-C with the sha256 suite. C99, no heap. See docs/format.md. */
#ifndef COLDSEAL_H
#define COLDSEAL_H

#include <stddef.h>
#include <stdint.h>

#define CS_HASH_BYTES 32
#define CS_SEED_BYTES 16
#define CS_MAX_ENTRIES 65535u
#define CS_MAX_EPOCH_BYTES (16ul << 20)
#define CS_MAX_CAPACITY (1ul << 22)
#define CS_MAX_CLOCK ((1ull << 48) - 1)
#define CS_MAX_HEADER_BYTES (41 + 255 + CS_HASH_BYTES)

typedef enum {
  CS_OK = 0,
  CS_BAD_ARGUMENT = -1,
  /* Only the epoch reserved for the hand-over is left. */
  CS_MUST_HAND_OVER = -2,
  /* Close the epoch and put the entry in the next. */
  CS_EPOCH_FULL = -3,
  /* The entry does not fit the epoch's framing. */
  CS_BAD_ENTRY = -4,
  /* The seed asked for belongs to an epoch that is not signed yet. */
  CS_NOT_SIGNED = -5
} cs_status;

enum { CS_LINES = 0, CS_FIXED = 1, CS_PREFIXED = 2 };
enum { CS_RESTART = 1, CS_FILE = 2, CS_FILE_START = 4, CS_FILE_END = 8, CS_HAND_OVER = 16 };

typedef struct {
  uint8_t secret[CS_HASH_BYTES];
  uint8_t id[CS_HASH_BYTES];
  uint32_t capacity;
  uint64_t first_epoch;
} cs_key;

/* Where the log stands between two epochs. */
typedef struct {
  uint64_t epoch;
  uint64_t entry;
  uint8_t chain[CS_HASH_BYTES];
} cs_position;

/* How an epoch's bytes divide into entries. */
typedef struct {
  uint32_t byte_length;
  uint32_t count;
  uint32_t framing;
  uint32_t record_size;
  uint32_t open_length;
} cs_shape;

/* What the caller states about an epoch. */
typedef struct {
  uint64_t clock;
  const uint8_t *source;
  uint8_t source_length;
  uint8_t marks;
} cs_context;

typedef struct {
  uint32_t limb[8];
} cs_scalar;

typedef struct {
  uint32_t state[8];
  uint64_t length;
  uint8_t block[64];
} cs_sha256;

/* `key` and `next` are the state to store. Two signatures on one epoch number reveal the key, so
 * store them durably, with the new signature, before that signature leaves the device. */
typedef struct {
  cs_key key;
  cs_position next;
  cs_scalar y_scaled;
} cs_signer;

/* An epoch that is taking entries. */
typedef struct {
  uint64_t number;
  cs_shape shape;
  uint8_t seed[CS_SEED_BYTES];
  uint8_t entry_seeds[2 * CS_SEED_BYTES];
  cs_sha256 digest;
} cs_epoch;

/* One epoch's part of an upload, in that order. */
typedef struct {
  uint8_t header[CS_MAX_HEADER_BYTES];
  uint16_t header_length;
  uint8_t chain_before[CS_HASH_BYTES];
  uint8_t disclosed[CS_SEED_BYTES];
  uint8_t signature[CS_HASH_BYTES];
} cs_signed_epoch;

cs_status cs_signer_init(cs_signer *signer, const cs_key *key, const cs_position *next);

/* Signing entry by entry. */
cs_status cs_epoch_open(cs_epoch *epoch, const cs_signer *signer, uint32_t framing, uint32_t record_size);
cs_status cs_epoch_append(cs_epoch *epoch, const uint8_t *entry, size_t length);
cs_status cs_epoch_close(cs_signed_epoch *out, cs_signer *signer, cs_epoch *epoch, const cs_context *context);

/* Signs an empty epoch that names the successor, then replaces the old key with it. The successor's
 * first epoch is the one after. */
cs_status cs_hand_over(cs_signed_epoch *out, cs_signer *signer, const cs_key *successor,
                       const cs_context *context);

/* Signing in bulk, for hosts that compute digests themselves. The seeds are secret until signed. */
cs_status cs_next_seeds(uint8_t *seeds, const cs_signer *signer, uint32_t count);
cs_status cs_sign_digest(uint8_t signature[CS_HASH_BYTES], cs_signer *signer, const cs_shape *shape,
                         const cs_context *context, const uint8_t digest[CS_HASH_BYTES]);
cs_status cs_disclose(uint8_t node[CS_SEED_BYTES], const cs_signer *signer, uint32_t index);

/* Key generation, for a host that can multiply on the curve: the secret logarithms of Y, and of
 * P_first+1 onwards. `sum` carries the logarithm of P_first from call to call, and starts as zeros. */
void cs_key_logarithm(uint8_t y[CS_HASH_BYTES], const uint8_t secret[CS_HASH_BYTES]);
void cs_table_logarithms(uint8_t *out, uint8_t sum[CS_HASH_BYTES], const uint8_t secret[CS_HASH_BYTES],
                         uint32_t first, uint32_t count);

void cs_wipe(void *secret, size_t length);

#endif
