/* The one calling convention between TypeScript and C, for the addon and for WebAssembly. */
#ifndef CS_CALL_H
#define CS_CALL_H

#include <stddef.h>
#include <stdint.h>

#define CS_MAX_BUFFERS 8
#define CS_BAD_CALL (-1)

typedef struct {
  uint8_t *bytes;
  size_t length;
} cs_buffer;

/* A buffer that came from a Uint32Array. */
static inline uint32_t *cs_words(cs_buffer buffer) { return (uint32_t *)(void *)buffer.bytes; }
static inline size_t cs_word_count(cs_buffer buffer) { return buffer.length / sizeof(uint32_t); }

/* Runs one operation on CS_MAX_BUFFERS buffers, outputs first. Unused ones are empty. Returns a
 * count, or a negative number if the buffers do not fit the operation. */
int32_t cs_call(uint32_t operation, const cs_buffer *buffers);

#endif
