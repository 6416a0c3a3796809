/* POSLO-C: one nonce per epoch, s = r - e*y, and no curve arithmetic. */
#include <string.h>

#include "coldseal.h"
#include "log_layer.h"
#include "scalar.h"
#include "secrets.h"
#include "seed_tree.h"
#include "sha256.h"

static uint32_t next_index(const cs_signer *signer) {
  return (uint32_t)(signer->next.epoch - signer->key.first_epoch);
}

/* Epochs left before the one that is reserved for the hand-over. */
static uint32_t room(const cs_signer *signer) { return signer->key.capacity - 1 - next_index(signer); }

static int key_covers(const cs_key *key, uint64_t epoch) {
  return key->capacity >= 2 && key->capacity <= CS_MAX_CAPACITY && epoch >= key->first_epoch &&
         epoch - key->first_epoch < key->capacity;
}

static void seed_at(uint8_t seed[CS_SEED_BYTES], const cs_key *key, uint8_t height, uint32_t index) {
  cs_seed_node node;
  cs_seed_root(&node, key->secret, key->capacity);
  cs_seed_descend(&node, height, index);
  memcpy(seed, node.seed, CS_SEED_BYTES);
  cs_wipe(&node, sizeof node);
}

static void use_key(cs_signer *signer, const cs_key *key) {
  signer->key = *key;
  cs_secret_scalar(&signer->y_scaled, key->secret, CS_PURPOSE_KEY, 0);
  cs_scalar_scale(&signer->y_scaled, &signer->y_scaled);
}

cs_status cs_signer_init(cs_signer *signer, const cs_key *key, const cs_position *next) {
  if (!key_covers(key, next->epoch)) return CS_BAD_ARGUMENT;
  signer->next = *next;
  use_key(signer, key);
  return CS_OK;
}

/* The only place that signs. It always moves the position on. */
static void sign(cs_signed_epoch *out, cs_signer *signer, const cs_shape *shape, const cs_context *context,
                 const uint8_t digest[CS_HASH_BYTES], const uint8_t *successor) {
  cs_scalar nonce, product;
  memcpy(out->chain_before, signer->next.chain, CS_HASH_BYTES);
  out->header_length = cs_header_encode(out->header, &signer->next, shape, context, successor);
  cs_chain_step(signer->next.chain, signer->key.id, out->header, out->header_length, digest);

  cs_secret_scalar(&nonce, signer->key.secret, CS_PURPOSE_NONCE, next_index(signer));
  cs_scalar_load(&product, signer->next.chain);
  cs_scalar_multiply(&product, &product, &signer->y_scaled);
  cs_scalar_subtract(&nonce, &nonce, &product);
  cs_scalar_store(out->signature, &nonce);
  cs_wipe(&product, sizeof product);

  signer->next.epoch++;
  signer->next.entry += shape->count;
}

static void start_epoch(cs_epoch *epoch, const cs_signer *signer) {
  memset(epoch, 0, sizeof *epoch);
  epoch->number = signer->next.epoch;
  seed_at(epoch->seed, &signer->key, 0, next_index(signer));
  cs_digest_start(epoch);
}

static cs_status finish_epoch(cs_signed_epoch *out, cs_signer *signer, cs_epoch *epoch, const cs_context *context,
                              const uint8_t *successor) {
  uint8_t digest[CS_HASH_BYTES];
  if (epoch->number != signer->next.epoch || !cs_header_is_valid(&epoch->shape, context)) return CS_BAD_ARGUMENT;
  cs_sha256_finish(digest, &epoch->digest);
  sign(out, signer, &epoch->shape, context, digest, successor);
  cs_wipe(epoch, sizeof *epoch);
  return cs_disclose(out->disclosed, signer, next_index(signer) - 1);
}

cs_status cs_epoch_open(cs_epoch *epoch, const cs_signer *signer, uint32_t framing, uint32_t record_size) {
  if (framing > CS_PREFIXED || (framing == CS_FIXED) != (record_size > 0)) return CS_BAD_ARGUMENT;
  if (room(signer) == 0) return CS_MUST_HAND_OVER;
  start_epoch(epoch, signer);
  epoch->shape.framing = framing;
  epoch->shape.record_size = record_size;
  return CS_OK;
}

cs_status cs_epoch_close(cs_signed_epoch *out, cs_signer *signer, cs_epoch *epoch, const cs_context *context) {
  return finish_epoch(out, signer, epoch, context, NULL);
}

cs_status cs_hand_over(cs_signed_epoch *out, cs_signer *signer, const cs_key *successor,
                       const cs_context *context) {
  cs_epoch epoch;
  if (successor->first_epoch != signer->next.epoch + 1 || !key_covers(successor, successor->first_epoch))
    return CS_BAD_ARGUMENT;
  start_epoch(&epoch, signer);
  cs_status status = finish_epoch(out, signer, &epoch, context, successor->id);
  cs_wipe(&epoch, sizeof epoch);
  if (status == CS_OK) use_key(signer, successor);
  return status;
}

cs_status cs_next_seeds(uint8_t *seeds, const cs_signer *signer, uint32_t count) {
  cs_seed_node root;
  if (count > room(signer)) return CS_MUST_HAND_OVER;
  cs_seed_root(&root, signer->key.secret, signer->key.capacity);
  cs_seed_range(seeds, &root, next_index(signer), next_index(signer) + count);
  cs_wipe(&root, sizeof root);
  return CS_OK;
}

cs_status cs_sign_digest(uint8_t signature[CS_HASH_BYTES], cs_signer *signer, const cs_shape *shape,
                         const cs_context *context, const uint8_t digest[CS_HASH_BYTES]) {
  cs_signed_epoch signed_epoch;
  if (!cs_header_is_valid(shape, context)) return CS_BAD_ARGUMENT;
  if (room(signer) == 0) return CS_MUST_HAND_OVER;
  sign(&signed_epoch, signer, shape, context, digest, NULL);
  memcpy(signature, signed_epoch.signature, CS_HASH_BYTES);
  return CS_OK;
}

cs_status cs_disclose(uint8_t node[CS_SEED_BYTES], const cs_signer *signer, uint32_t index) {
  if (index >= next_index(signer)) return CS_NOT_SIGNED;
  seed_at(node, &signer->key, cs_seed_disclosed_height(index), index);
  return CS_OK;
}
