//! The opponents, `play`, `uci` and `match`.
