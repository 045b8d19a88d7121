//! Written by `tools/fit`, from the tables of Nine Men's Morris. Each column is a stage of the game.

#[rustfmt::skip]
pub(super) const MOVER: [[i16; 10]; 20] = [
    [  14,  40,  49,  47,   0,   0,   0,   0,   0,   0], // whether it would place the last man
    [   5,  25,  12,  11, 142, 132,  76,   0,  52,   0], // men ahead
    [   5,   6,  -2, -36, -62,-161,-187,   0, -11,   0], // whether it is ahead at all
    [  10,  16,  20,  36,  97, 102,  63,  23,  21,  40], // men
    [  19,   9,   3,  12,   2,  10,   7,   4,  10,  23], // men on crossings
    [  26,  28,  22,  18,   3,   3,   2,  -4,   1,  37], // men on spokes
    [  15,  16,  20,  19,  17,  12,  12,  -3,   3,  12], // men that can slide
    [  15,  14,  24,  23, -25,   5,  11,  13,   2,  57], // men in mills
    [  11,   8,  28,  49, 126,   8,  -8, -17,  -9,  20], // men that can leave a mill with no enemy near
    [   5,   8,  10,  10,   5,  -1,   0,   4,  -6, -12], // empty points next to its men
    [   2,   7,   9,  16,  12,   1,   3,   1,  -3, -27], // those that no enemy is next to
    [  -3,  -2,  -5,  -7,  -4,  -3,  -2,  -4,  -7,   1], // empty points behind those
    [  17, -53, -44, -11, -33, -29, -52, -23,  -8,  10], // how far that room falls short of three points
    [  52,  70,  90,  48,   5,   5,   0,  10,   3, 183], // pairs whose third point is empty
    [ -72, -95, -66, -50, -28, -16, -10,  -3,  -6, -43], // pairs whose third point an enemy holds
    [  19,  -1, -12, -12,  -1,  -1,  -1,   3,  -1,  -4], // those that it could close if that enemy left
    [  38,  42,  50, 141, 335, 130,  47,  29, 309, 181], // whether it has a mill to close
    [  15,   9,  20,   6, 125,  31,  35, -19,  20,   2], // whether it has two
    [ -14,  11,  31,   6, -82, -55, -34, -26, 220, 125], // whether it has one that no slide stops
    [   0,   0,   0,   0, 145,  61,  75,   0,  25,   0], // whether it has a double mill
];

#[rustfmt::skip]
pub(super) const OPPONENT: [[i16; 10]; 20] = [
    [ -13, -39, -49, -54,  81, -43,  -3,   8, -11,  13], // whether it would place the last man
    [ -19,   0, -16, -47,-142, -66, -52, -42,   0,   0], // men ahead
    [ -19, -16,   9,  66,  74, 140, 171,   8,   0,   0], // whether it is ahead at all
    [ -11,  -9,  -8, -22, -95, -96, -64, -20, -32,  40], // men
    [ -20, -24, -17, -12, -21,  -9,  -6,  -6,  -5, -15], // men on crossings
    [ -25, -30, -41, -31, -15,  -5,  -7,  -1,  -5, -25], // men on spokes
    [ -10, -14, -18, -26, -15,  -9, -11,  -6,   1,  33], // men that can slide
    [  -6, -19, -11, -19,  36,   7,  -1,  -4,   0,  -2], // men in mills
    [   0, -15, -40, -62, -72, -12,   3,   7,  13,  17], // men that can leave a mill with no enemy near
    [   1,  -4,  -6,  -7, -10,   0,   0,   8,   1,  24], // empty points next to its men
    [  -3,  -6,  -8,  -1,  -3,   2,   3,   4,   3,   8], // those that no enemy is next to
    [   4,   2,   2,   3,  -9,  -1,  -3,  10,   2,   4], // empty points behind those
    [ -10,  80,  60,  23,  47,  30,  44,  14,  16, -27], // how far that room falls short of three points
    [ -39, -90, -73,  17,  19,   2,   6,  -6,   5,-147], // pairs whose third point is empty
    [ 141, 111,  92,  57,  33,  15,  15,  13,   7,  49], // pairs whose third point an enemy holds
    [ -11, -15,   8,   8,   8,  -1, -15, -34,  -9,   4], // those that it could close if that enemy left
    [  46,  84,  42, -72, -50, -31,  -4, -29,  -7,-114], // whether it has a mill to close
    [ -20,  -4, -23, -99, -98, -27, -38,-148,  11, -33], // whether it has two
    [  24,   5,  -6, -12,-174, -35,  -3,   4,   3,-241], // whether it has one that no slide stops
    [   0,   0,   0, -61, -70, -30, -79, -98,   0,   0], // whether it has a double mill
];
