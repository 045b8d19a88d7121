//! What was written for version 0.1.0, or by it, keeps working. The routes are in `server`.

mod files;
mod files_8a4f8f5;
pub mod json;
mod rust_docs;
