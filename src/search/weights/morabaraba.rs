//! Written by `tools/fit`, from the tables of Morabaraba.

#[rustfmt::skip]
pub(super) const WEIGHTS: [[[i16; 2]; 20]; 10] = [
    // When 11 or more placements are left
    [
        [  15,  -16], // whether it would place the last man
        [  95, -110], // men ahead
        [  17,   22], // whether it is ahead at all
        [  74,  -56], // men
        [   0,   -8], // men on crossings
        [  99,  -94], // men on spokes
        [  24,  -35], // men that can slide
        [ -39,   43], // men in mills
        [  23,  -17], // men that can leave a mill with no enemy near
        [  25,  -23], // empty points next to its men
        [  28,  -22], // those that no enemy is next to
        [  -4,    2], // empty points behind those
        [   1,  141], // how far that room falls short of three points
        [ 190, -151], // pairs whose third point is empty
        [ -17,   31], // pairs whose third point an enemy holds
        [  -2,    0], // those that it could close if that enemy left
        [   4,   53], // whether it has a mill to close
        [  30,  -16], // whether it has two
        [ -18,  -13], // whether it has one that no slide stops
        [   0,    0], // whether it has a double mill
    ],
    // When 7 to 10 placements are left
    [
        [  52,  -40], // whether it would place the last man
        [ 112, -116], // men ahead
        [  19,  -12], // whether it is ahead at all
        [ 120, -104], // men
        [  12,  -17], // men on crossings
        [  86,  -90], // men on spokes
        [  17,  -28], // men that can slide
        [ -61,   68], // men in mills
        [  47,  -29], // men that can leave a mill with no enemy near
        [  30,  -24], // empty points next to its men
        [  32,  -22], // those that no enemy is next to
        [ -12,    9], // empty points behind those
        [ -37,   17], // how far that room falls short of three points
        [ 189, -147], // pairs whose third point is empty
        [  -5,   20], // pairs whose third point an enemy holds
        [  -4,    6], // those that it could close if that enemy left
        [  25,   35], // whether it has a mill to close
        [  49,  -24], // whether it has two
        [  -2,  -12], // whether it has one that no slide stops
        [   0,    0], // whether it has a double mill
    ],
    // When 4 to 6 placements are left
    [
        [  65,  -38], // whether it would place the last man
        [  89, -122], // men ahead
        [  21,   -5], // whether it is ahead at all
        [ 110, -100], // men
        [  15,  -27], // men on crossings
        [  70,  -76], // men on spokes
        [  21,  -26], // men that can slide
        [ -52,   64], // men in mills
        [  55,  -36], // men that can leave a mill with no enemy near
        [  27,  -18], // empty points next to its men
        [  27,  -18], // those that no enemy is next to
        [  -9,   12], // empty points behind those
        [ -38,   18], // how far that room falls short of three points
        [ 152, -118], // pairs whose third point is empty
        [   2,   12], // pairs whose third point an enemy holds
        [  -4,   12], // those that it could close if that enemy left
        [  60,    3], // whether it has a mill to close
        [  85,  -49], // whether it has two
        [   7,   -5], // whether it has one that no slide stops
        [   0,    0], // whether it has a double mill
    ],
    // When 1 to 3 placements are left
    [
        [  70,  -39], // whether it would place the last man
        [  79, -111], // men ahead
        [  11,   18], // whether it is ahead at all
        [  95,  -95], // men
        [  16,  -27], // men on crossings
        [  67,  -54], // men on spokes
        [  22,  -30], // men that can slide
        [ -47,   50], // men in mills
        [  57,  -64], // men that can leave a mill with no enemy near
        [  17,  -10], // empty points next to its men
        [  30,    2], // those that no enemy is next to
        [ -12,   11], // empty points behind those
        [ -18,   40], // how far that room falls short of three points
        [  99,  -31], // pairs whose third point is empty
        [   3,   -4], // pairs whose third point an enemy holds
        [  -1,    5], // those that it could close if that enemy left
        [ 147,  -71], // whether it has a mill to close
        [  51, -119], // whether it has two
        [ -19,   -2], // whether it has one that no slide stops
        [   0,  -43], // whether it has a double mill
    ],
    // When each side has 7 men or more
    [
        [   0,    9], // whether it would place the last man
        [  44,  -78], // men ahead
        [  11,   12], // whether it is ahead at all
        [  60,  -55], // men
        [  17,  -30], // men on crossings
        [  61,  -54], // men on spokes
        [  20,  -21], // men that can slide
        [  -6,   12], // men in mills
        [  82,  -57], // men that can leave a mill with no enemy near
        [  -9,    1], // empty points next to its men
        [   4,   13], // those that no enemy is next to
        [  -9,    0], // empty points behind those
        [ -75,   40], // how far that room falls short of three points
        [  28,  -10], // pairs whose third point is empty
        [  -2,   -3], // pairs whose third point an enemy holds
        [   8,    2], // those that it could close if that enemy left
        [ 257,  -83], // whether it has a mill to close
        [  98, -106], // whether it has two
        [ -10, -113], // whether it has one that no slide stops
        [ 170,  -79], // whether it has a double mill
    ],
    // When the weaker side has 5 or 6 men
    [
        [   0,  -10], // whether it would place the last man
        [  62,  -66], // men ahead
        [ -24,   90], // whether it is ahead at all
        [  67,  -61], // men
        [  14,  -17], // men on crossings
        [  67,  -61], // men on spokes
        [  17,   -9], // men that can slide
        [  13,  -13], // men in mills
        [  -4,    7], // men that can leave a mill with no enemy near
        [ -11,    2], // empty points next to its men
        [  -4,    9], // those that no enemy is next to
        [  -8,   -1], // empty points behind those
        [  -1,   -2], // how far that room falls short of three points
        [   3,    1], // pairs whose third point is empty
        [ -10,   12], // pairs whose third point an enemy holds
        [  24,  -28], // those that it could close if that enemy left
        [ 134,  -58], // whether it has a mill to close
        [  73,  -56], // whether it has two
        [  15,  -59], // whether it has one that no slide stops
        [ 120,  -43], // whether it has a double mill
    ],
    // When the weaker side has 4 men, or 3 that do not fly
    [
        [   0,   -9], // whether it would place the last man
        [ 106,  -31], // men ahead
        [-239,  164], // whether it is ahead at all
        [  71,  -66], // men
        [  13,  -13], // men on crossings
        [  71,  -66], // men on spokes
        [   3,   -3], // men that can slide
        [  18,   -8], // men in mills
        [  -8,   12], // men that can leave a mill with no enemy near
        [  -6,   -1], // empty points next to its men
        [   3,    8], // those that no enemy is next to
        [ -11,   -1], // empty points behind those
        [  -6,   -2], // how far that room falls short of three points
        [   7,   -1], // pairs whose third point is empty
        [ -17,    3], // pairs whose third point an enemy holds
        [  20,  -25], // those that it could close if that enemy left
        [  87,  -15], // whether it has a mill to close
        [  53,  -18], // whether it has two
        [ -17,  -20], // whether it has one that no slide stops
        [  25,  -43], // whether it has a double mill
    ],
    // When the mover flies
    [
        [   0,    5], // whether it would place the last man
        [   0,  -37], // men ahead
        [   0,    5], // whether it is ahead at all
        [  15,  -22], // men
        [   5,   -5], // men on crossings
        [  15,  -22], // men on spokes
        [  11,    2], // men that can slide
        [  17,  -19], // men in mills
        [  -8,    5], // men that can leave a mill with no enemy near
        [   3,   10], // empty points next to its men
        [  -9,   -2], // those that no enemy is next to
        [   6,    7], // empty points behind those
        [ -32,    1], // how far that room falls short of three points
        [  34,  -15], // pairs whose third point is empty
        [   6,   10], // pairs whose third point an enemy holds
        [ -10,  -38], // those that it could close if that enemy left
        [  46,  -23], // whether it has a mill to close
        [ -12,  -87], // whether it has two
        [ -31,  -27], // whether it has one that no slide stops
        [   0,  -76], // whether it has a double mill
    ],
    // When the opponent flies
    [
        [   0,   -9], // whether it would place the last man
        [  55,    0], // men ahead
        [  -9,    0], // whether it is ahead at all
        [  29,  -26], // men
        [   9,  -12], // men on crossings
        [  29,  -26], // men on spokes
        [  12,    0], // men that can slide
        [  -4,   -9], // men in mills
        [   5,    9], // men that can leave a mill with no enemy near
        [ -12,   -3], // empty points next to its men
        [   3,   12], // those that no enemy is next to
        [ -15,   -6], // empty points behind those
        [   0,   16], // how far that room falls short of three points
        [  12,  -11], // pairs whose third point is empty
        [  -8,   -4], // pairs whose third point an enemy holds
        [   1,    9], // those that it could close if that enemy left
        [ 255,  -19], // whether it has a mill to close
        [  12,    8], // whether it has two
        [ 142,   -1], // whether it has one that no slide stops
        [   5,    0], // whether it has a double mill
    ],
    // When both sides fly
    [
        [   0,    5], // whether it would place the last man
        [   0,    0], // men ahead
        [   0,    0], // whether it is ahead at all
        [  14,   14], // men
        [  -8,  -25], // men on crossings
        [  14,   14], // men on spokes
        [   9,    7], // men that can slide
        [  37,   -7], // men in mills
        [  32,   41], // men that can leave a mill with no enemy near
        [ -11,   19], // empty points next to its men
        [ -10,   20], // those that no enemy is next to
        [   4,   -2], // empty points behind those
        [   0,    0], // how far that room falls short of three points
        [ 109,  -87], // pairs whose third point is empty
        [ -42,   31], // pairs whose third point an enemy holds
        [   0,    3], // those that it could close if that enemy left
        [ 106,  -66], // whether it has a mill to close
        [   3,  -20], // whether it has two
        [  73, -107], // whether it has one that no slide stops
        [   0,    0], // whether it has a double mill
    ],
];
