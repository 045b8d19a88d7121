#ifndef MERELS_H
#define MERELS_H

/* Generated from src/lib.rs by: cargo check -p merels-c --features header */

#include <stdint.h>

// How a call has gone.
typedef enum MerelsStatus {
  MERELS_STATUS_OK = 0,
  // A rule or a position is wrong, or a pointer is null.
  MERELS_STATUS_INPUT = 1,
  // A table has not been generated.
  MERELS_STATUS_MISSING = 2,
  // A table is damaged, or of a newer format.
  MERELS_STATUS_DAMAGED = 3,
  // The system refused, or merels failed.
  MERELS_STATUS_SYSTEM = 4,
} MerelsStatus;

// What best play gives the side to move.
typedef enum MerelsValue {
  MERELS_VALUE_LOSS = -1,
  MERELS_VALUE_DRAW = 0,
  MERELS_VALUE_WIN = 1,
} MerelsValue;

// The tables of one rule set. Many threads may probe the same one at once.
typedef struct MerelsOracle MerelsOracle;

// Why a call has failed.
typedef struct MerelsError {
  // In UTF-8, with a zero at its end.
  char message[512];
} MerelsError;

// A position as its side to move sees it. The outer ring has bits 0 to 7, clockwise from a7. The middle
// ring follows from b6, and the inner from c5.
typedef struct MerelsPosition {
  uint32_t mover;
  uint32_t opponent;
  uint8_t mover_hand;
  uint8_t opponent_hand;
  // The plies since the last capture or placement.
  uint16_t counter;
} MerelsPosition;

typedef struct MerelsVerdict {
  enum MerelsValue value;
  // The plies to the next capture or the end. It is -1 in a draw, and while men must be placed.
  int32_t dtz;
} MerelsVerdict;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Opens the tables in a folder, or in the usual one if that is null. `rules` is null, or has the HTTP API's
// parameters, as in `variant=twelve&draw_after=50`.
//
// # Safety
// Each string is null or ends in a zero. Here and below, `error` may be null.
enum MerelsStatus merels_open(const char *folder,
                              const char *rules,
                              struct MerelsOracle **oracle,
                              struct MerelsError *error);

// Frees an oracle that no thread uses any more. Null is fine.
void merels_close(struct MerelsOracle *oracle);

// A position's value. This is quicker than its verdict.
enum MerelsStatus merels_value(const struct MerelsOracle *oracle,
                               struct MerelsPosition position,
                               enum MerelsValue *value,
                               struct MerelsError *error);

// A position's value and dtz.
enum MerelsStatus merels_verdict(const struct MerelsOracle *oracle,
                                 struct MerelsPosition position,
                                 struct MerelsVerdict *verdict,
                                 struct MerelsError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MERELS_H */
