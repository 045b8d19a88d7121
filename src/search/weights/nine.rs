//! Written by `tools/fit`, from the tables of Nine Men's Morris.

#[rustfmt::skip]
pub(super) const WEIGHTS: [[[i16; 2]; 20]; 10] = [
    // When 11 or more placements are left
    [
        [  14,  -13], // whether it would place the last man
        [   5,  -19], // men ahead
        [   5,  -19], // whether it is ahead at all
        [  10,  -11], // men
        [  19,  -20], // men on crossings
        [  26,  -25], // men on spokes
        [  15,  -10], // men that can slide
        [  15,   -6], // men in mills
        [  11,    0], // men that can leave a mill with no enemy near
        [   5,    1], // empty points next to its men
        [   2,   -3], // those that no enemy is next to
        [  -3,    4], // empty points behind those
        [  17,  -10], // how far that room falls short of three points
        [  52,  -39], // pairs whose third point is empty
        [ -72,  141], // pairs whose third point an enemy holds
        [  19,  -11], // those that it could close if that enemy left
        [  38,   46], // whether it has a mill to close
        [  15,  -20], // whether it has two
        [ -14,   24], // whether it has one that no slide stops
        [   0,    0], // whether it has a double mill
    ],
    // When 7 to 10 placements are left
    [
        [  40,  -39], // whether it would place the last man
        [  25,    0], // men ahead
        [   6,  -16], // whether it is ahead at all
        [  16,   -9], // men
        [   9,  -24], // men on crossings
        [  28,  -30], // men on spokes
        [  16,  -14], // men that can slide
        [  14,  -19], // men in mills
        [   8,  -15], // men that can leave a mill with no enemy near
        [   8,   -4], // empty points next to its men
        [   7,   -6], // those that no enemy is next to
        [  -2,    2], // empty points behind those
        [ -53,   80], // how far that room falls short of three points
        [  70,  -90], // pairs whose third point is empty
        [ -95,  111], // pairs whose third point an enemy holds
        [  -1,  -15], // those that it could close if that enemy left
        [  42,   84], // whether it has a mill to close
        [   9,   -4], // whether it has two
        [  11,    5], // whether it has one that no slide stops
        [   0,    0], // whether it has a double mill
    ],
    // When 4 to 6 placements are left
    [
        [  49,  -49], // whether it would place the last man
        [  12,  -16], // men ahead
        [  -2,    9], // whether it is ahead at all
        [  20,   -8], // men
        [   3,  -17], // men on crossings
        [  22,  -41], // men on spokes
        [  20,  -18], // men that can slide
        [  24,  -11], // men in mills
        [  28,  -40], // men that can leave a mill with no enemy near
        [  10,   -6], // empty points next to its men
        [   9,   -8], // those that no enemy is next to
        [  -5,    2], // empty points behind those
        [ -44,   60], // how far that room falls short of three points
        [  90,  -73], // pairs whose third point is empty
        [ -66,   92], // pairs whose third point an enemy holds
        [ -12,    8], // those that it could close if that enemy left
        [  50,   42], // whether it has a mill to close
        [  20,  -23], // whether it has two
        [  31,   -6], // whether it has one that no slide stops
        [   0,    0], // whether it has a double mill
    ],
    // When 1 to 3 placements are left
    [
        [  47,  -54], // whether it would place the last man
        [  11,  -47], // men ahead
        [ -36,   66], // whether it is ahead at all
        [  36,  -22], // men
        [  12,  -12], // men on crossings
        [  18,  -31], // men on spokes
        [  19,  -26], // men that can slide
        [  23,  -19], // men in mills
        [  49,  -62], // men that can leave a mill with no enemy near
        [  10,   -7], // empty points next to its men
        [  16,   -1], // those that no enemy is next to
        [  -7,    3], // empty points behind those
        [ -11,   23], // how far that room falls short of three points
        [  48,   17], // pairs whose third point is empty
        [ -50,   57], // pairs whose third point an enemy holds
        [ -12,    8], // those that it could close if that enemy left
        [ 141,  -72], // whether it has a mill to close
        [   6,  -99], // whether it has two
        [   6,  -12], // whether it has one that no slide stops
        [   0,  -61], // whether it has a double mill
    ],
    // When each side has 7 men or more
    [
        [   0,   81], // whether it would place the last man
        [ 142, -142], // men ahead
        [ -62,   74], // whether it is ahead at all
        [  97,  -95], // men
        [   2,  -21], // men on crossings
        [   3,  -15], // men on spokes
        [  17,  -15], // men that can slide
        [ -25,   36], // men in mills
        [ 126,  -72], // men that can leave a mill with no enemy near
        [   5,  -10], // empty points next to its men
        [  12,   -3], // those that no enemy is next to
        [  -4,   -9], // empty points behind those
        [ -33,   47], // how far that room falls short of three points
        [   5,   19], // pairs whose third point is empty
        [ -28,   33], // pairs whose third point an enemy holds
        [  -1,    8], // those that it could close if that enemy left
        [ 335,  -50], // whether it has a mill to close
        [ 125,  -98], // whether it has two
        [ -82, -174], // whether it has one that no slide stops
        [ 145,  -70], // whether it has a double mill
    ],
    // When the weaker side has 5 or 6 men
    [
        [   0,  -43], // whether it would place the last man
        [ 132,  -66], // men ahead
        [-161,  140], // whether it is ahead at all
        [ 102,  -96], // men
        [  10,   -9], // men on crossings
        [   3,   -5], // men on spokes
        [  12,   -9], // men that can slide
        [   5,    7], // men in mills
        [   8,  -12], // men that can leave a mill with no enemy near
        [  -1,    0], // empty points next to its men
        [   1,    2], // those that no enemy is next to
        [  -3,   -1], // empty points behind those
        [ -29,   30], // how far that room falls short of three points
        [   5,    2], // pairs whose third point is empty
        [ -16,   15], // pairs whose third point an enemy holds
        [  -1,   -1], // those that it could close if that enemy left
        [ 130,  -31], // whether it has a mill to close
        [  31,  -27], // whether it has two
        [ -55,  -35], // whether it has one that no slide stops
        [  61,  -30], // whether it has a double mill
    ],
    // When the weaker side has 4 men, or 3 that do not fly
    [
        [   0,   -3], // whether it would place the last man
        [  76,  -52], // men ahead
        [-187,  171], // whether it is ahead at all
        [  63,  -64], // men
        [   7,   -6], // men on crossings
        [   2,   -7], // men on spokes
        [  12,  -11], // men that can slide
        [  11,   -1], // men in mills
        [  -8,    3], // men that can leave a mill with no enemy near
        [   0,    0], // empty points next to its men
        [   3,    3], // those that no enemy is next to
        [  -2,   -3], // empty points behind those
        [ -52,   44], // how far that room falls short of three points
        [   0,    6], // pairs whose third point is empty
        [ -10,   15], // pairs whose third point an enemy holds
        [  -1,  -15], // those that it could close if that enemy left
        [  47,   -4], // whether it has a mill to close
        [  35,  -38], // whether it has two
        [ -34,   -3], // whether it has one that no slide stops
        [  75,  -79], // whether it has a double mill
    ],
    // When the mover flies
    [
        [   0,    8], // whether it would place the last man
        [   0,  -42], // men ahead
        [   0,    8], // whether it is ahead at all
        [  23,  -20], // men
        [   4,   -6], // men on crossings
        [  -4,   -1], // men on spokes
        [  -3,   -6], // men that can slide
        [  13,   -4], // men in mills
        [ -17,    7], // men that can leave a mill with no enemy near
        [   4,    8], // empty points next to its men
        [   1,    4], // those that no enemy is next to
        [  -4,   10], // empty points behind those
        [ -23,   14], // how far that room falls short of three points
        [  10,   -6], // pairs whose third point is empty
        [  -3,   13], // pairs whose third point an enemy holds
        [   3,  -34], // those that it could close if that enemy left
        [  29,  -29], // whether it has a mill to close
        [ -19, -148], // whether it has two
        [ -26,    4], // whether it has one that no slide stops
        [   0,  -98], // whether it has a double mill
    ],
    // When the opponent flies
    [
        [   0,  -11], // whether it would place the last man
        [  52,    0], // men ahead
        [ -11,    0], // whether it is ahead at all
        [  21,  -32], // men
        [  10,   -5], // men on crossings
        [   1,   -5], // men on spokes
        [   3,    1], // men that can slide
        [   2,    0], // men in mills
        [  -9,   13], // men that can leave a mill with no enemy near
        [  -6,    1], // empty points next to its men
        [  -3,    3], // those that no enemy is next to
        [  -7,    2], // empty points behind those
        [  -8,   16], // how far that room falls short of three points
        [   3,    5], // pairs whose third point is empty
        [  -6,    7], // pairs whose third point an enemy holds
        [  -1,   -9], // those that it could close if that enemy left
        [ 309,   -7], // whether it has a mill to close
        [  20,   11], // whether it has two
        [ 220,    3], // whether it has one that no slide stops
        [  25,    0], // whether it has a double mill
    ],
    // When both sides fly
    [
        [   0,   13], // whether it would place the last man
        [   0,    0], // men ahead
        [   0,    0], // whether it is ahead at all
        [  40,   40], // men
        [  23,  -15], // men on crossings
        [  37,  -25], // men on spokes
        [  12,   33], // men that can slide
        [  57,   -2], // men in mills
        [  20,   17], // men that can leave a mill with no enemy near
        [ -12,   24], // empty points next to its men
        [ -27,    8], // those that no enemy is next to
        [   1,    4], // empty points behind those
        [  10,  -27], // how far that room falls short of three points
        [ 183, -147], // pairs whose third point is empty
        [ -43,   49], // pairs whose third point an enemy holds
        [  -4,    4], // those that it could close if that enemy left
        [ 181, -114], // whether it has a mill to close
        [   2,  -33], // whether it has two
        [ 125, -241], // whether it has one that no slide stops
        [   0,    0], // whether it has a double mill
    ],
];
