#include "framing.h"

static void take_whole_entries(cs_shape *shape, const uint8_t *start, size_t window, uint32_t most) {
  if (shape->framing == CS_FIXED) {
    size_t fitting = window / shape->record_size;
    shape->count = fitting < most ? (uint32_t)fitting : most;
    shape->byte_length = shape->count * shape->record_size;
    return;
  }
  const uint8_t *at = start, *next;
  for (; shape->count < most && (next = cs_entry_end(at, start + window, shape->framing, 0)); at = next)
    shape->count++;
  shape->byte_length = (uint32_t)(at - start);
}

size_t cs_split_epochs(cs_shape *shapes, size_t room, const uint8_t *data, size_t length, cs_shape full, int last) {
  size_t found = 0;
  while (found < room && length > 0) {
    cs_shape shape = {0, 0, full.framing, full.record_size, 0};
    int capped = length >= CS_MAX_EPOCH_BYTES;
    uint32_t window = (uint32_t)(capped ? CS_MAX_EPOCH_BYTES : length);
    take_whole_entries(&shape, data, window, full.count);

    if (shape.count < full.count) {
      if (!capped && !last) break;
      /* A line that only fails to fit waits for the next epoch; one that fits no epoch is cut. */
      int rest_is_open = shape.framing == CS_LINES && (!capped || shape.count == 0);
      if (rest_is_open && shape.byte_length < window) {
        shape.open_length = window - shape.byte_length;
        shape.byte_length = window;
        shape.count++;
      }
      if (shape.count == 0) break;
    }
    shapes[found++] = shape;
    data += shape.byte_length;
    length -= shape.byte_length;
  }
  return found;
}

size_t cs_count_lines(const uint8_t *data, size_t length) {
  size_t lines = 0;
  for (size_t i = 0; i < length; i++) lines += data[i] == '\n';
  return lines;
}
