/* Drives the signer entry by entry, as a board would. Reads one command a line; prints a status or bytes. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "coldseal.h"

static uint64_t number(void) {
  uint64_t value;
  if (scanf("%" SCNu64, &value) != 1) exit(2);
  return value;
}

/* A length, then hexadecimal. */
static size_t bytes(uint8_t *out) {
  size_t length = (size_t)number();
  for (size_t i = 0; i < length; i++)
    if (scanf("%2hhx", out + i) != 1) exit(2);
  return length;
}

static void read_key(cs_key *key) {
  bytes(key->secret);
  bytes(key->id);
  key->capacity = (uint32_t)number();
  key->first_epoch = number();
}

static cs_context read_context(uint8_t *source) {
  cs_context context = {number(), source, 0, 0};
  context.marks = (uint8_t)number();
  context.source_length = (uint8_t)bytes(source);
  return context;
}

static void print_hex(const uint8_t *data, size_t length) {
  for (size_t i = 0; i < length; i++) printf("%02x", data[i]);
}

int main(void) {
  static uint8_t buffer[1 << 16];
  cs_signer signer;
  cs_epoch epoch;
  cs_key key;
  cs_position next;
  cs_signed_epoch out;
  char command[16];

  while (scanf("%15s", command) == 1) {
    cs_status status = CS_BAD_ARGUMENT;
    out.header_length = 0;
    if (!strcmp(command, "init")) {
      read_key(&key);
      next.epoch = number();
      next.entry = number();
      bytes(next.chain);
      status = cs_signer_init(&signer, &key, &next);
    } else if (!strcmp(command, "open")) {
      uint32_t framing = (uint32_t)number();
      status = cs_epoch_open(&epoch, &signer, framing, (uint32_t)number());
    } else if (!strcmp(command, "append")) {
      status = cs_epoch_append(&epoch, buffer, bytes(buffer));
    } else if (!strcmp(command, "close")) {
      cs_context context = read_context(buffer);
      status = cs_epoch_close(&out, &signer, &epoch, &context);
    } else if (!strcmp(command, "handover")) {
      read_key(&key);
      cs_context context = read_context(buffer);
      status = cs_hand_over(&out, &signer, &key, &context);
    } else if (!strcmp(command, "disclose")) {
      status = cs_disclose(buffer, &signer, (uint32_t)number());
    }
    if (out.header_length > 0) {
      print_hex(out.header, out.header_length);
      print_hex(out.disclosed, sizeof out.disclosed);
      print_hex(out.signature, sizeof out.signature);
      puts("");
    } else if (status != CS_OK) {
      printf("%s %d\n", command, status);
    }
  }
  return 0;
}
