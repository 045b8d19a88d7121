//! Written by `tools/fit`, from the tables of Morabaraba. Each column is a stage of the game.

#[rustfmt::skip]
pub(super) const MOVER: [[i16; 10]; 20] = [
    [  15,  52,  65,  70,   0,   0,   0,   0,   0,   0], // whether it would place the last man
    [  95, 112,  89,  79,  44,  62, 106,   0,  55,   0], // men ahead
    [  17,  19,  21,  11,  11, -24,-239,   0,  -9,   0], // whether it is ahead at all
    [  74, 120, 110,  95,  60,  67,  71,  15,  29,  14], // men
    [   0,  12,  15,  16,  17,  14,  13,   5,   9,  -8], // men on crossings
    [  99,  86,  70,  67,  61,  67,  71,  15,  29,  14], // men on spokes
    [  24,  17,  21,  22,  20,  17,   3,  11,  12,   9], // men that can slide
    [ -39, -61, -52, -47,  -6,  13,  18,  17,  -4,  37], // men in mills
    [  23,  47,  55,  57,  82,  -4,  -8,  -8,   5,  32], // men that can leave a mill with no enemy near
    [  25,  30,  27,  17,  -9, -11,  -6,   3, -12, -11], // empty points next to its men
    [  28,  32,  27,  30,   4,  -4,   3,  -9,   3, -10], // those that no enemy is next to
    [  -4, -12,  -9, -12,  -9,  -8, -11,   6, -15,   4], // empty points behind those
    [   1, -37, -38, -18, -75,  -1,  -6, -32,   0,   0], // how far that room falls short of three points
    [ 190, 189, 152,  99,  28,   3,   7,  34,  12, 109], // pairs whose third point is empty
    [ -17,  -5,   2,   3,  -2, -10, -17,   6,  -8, -42], // pairs whose third point an enemy holds
    [  -2,  -4,  -4,  -1,   8,  24,  20, -10,   1,   0], // those that it could close if that enemy left
    [   4,  25,  60, 147, 257, 134,  87,  46, 255, 106], // whether it has a mill to close
    [  30,  49,  85,  51,  98,  73,  53, -12,  12,   3], // whether it has two
    [ -18,  -2,   7, -19, -10,  15, -17, -31, 142,  73], // whether it has one that no slide stops
    [   0,   0,   0,   0, 170, 120,  25,   0,   5,   0], // whether it has a double mill
];

#[rustfmt::skip]
pub(super) const OPPONENT: [[i16; 10]; 20] = [
    [ -16, -40, -38, -39,   9, -10,  -9,   5,  -9,   5], // whether it would place the last man
    [-110,-116,-122,-111, -78, -66, -31, -37,   0,   0], // men ahead
    [  22, -12,  -5,  18,  12,  90, 164,   5,   0,   0], // whether it is ahead at all
    [ -56,-104,-100, -95, -55, -61, -66, -22, -26,  14], // men
    [  -8, -17, -27, -27, -30, -17, -13,  -5, -12, -25], // men on crossings
    [ -94, -90, -76, -54, -54, -61, -66, -22, -26,  14], // men on spokes
    [ -35, -28, -26, -30, -21,  -9,  -3,   2,   0,   7], // men that can slide
    [  43,  68,  64,  50,  12, -13,  -8, -19,  -9,  -7], // men in mills
    [ -17, -29, -36, -64, -57,   7,  12,   5,   9,  41], // men that can leave a mill with no enemy near
    [ -23, -24, -18, -10,   1,   2,  -1,  10,  -3,  19], // empty points next to its men
    [ -22, -22, -18,   2,  13,   9,   8,  -2,  12,  20], // those that no enemy is next to
    [   2,   9,  12,  11,   0,  -1,  -1,   7,  -6,  -2], // empty points behind those
    [ 141,  17,  18,  40,  40,  -2,  -2,   1,  16,   0], // how far that room falls short of three points
    [-151,-147,-118, -31, -10,   1,  -1, -15, -11, -87], // pairs whose third point is empty
    [  31,  20,  12,  -4,  -3,  12,   3,  10,  -4,  31], // pairs whose third point an enemy holds
    [   0,   6,  12,   5,   2, -28, -25, -38,   9,   3], // those that it could close if that enemy left
    [  53,  35,   3, -71, -83, -58, -15, -23, -19, -66], // whether it has a mill to close
    [ -16, -24, -49,-119,-106, -56, -18, -87,   8, -20], // whether it has two
    [ -13, -12,  -5,  -2,-113, -59, -20, -27,  -1,-107], // whether it has one that no slide stops
    [   0,   0,   0, -43, -79, -43, -43, -76,   0,   0], // whether it has a double mill
];
