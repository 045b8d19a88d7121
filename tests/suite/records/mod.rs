//! Notations, records and reviews.
