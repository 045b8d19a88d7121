//! The web board and the HTTP API.
