//! The computer opponents, and matches between them.
