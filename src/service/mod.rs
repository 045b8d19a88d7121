//! The HTTP API without HTTP: a request goes in, and JSON comes out.
//!
//! It needs no thread, socket or clock, so any transport can be a thin shell around it.
//!
//! ```
//! use std::path::PathBuf;
//! use std::sync::Arc;
//! use merels::rules::StatedRules;
//! use merels::service::{Request, Service};
//!
//! let service = Service::new(Arc::new(PathBuf::from("tables")), StatedRules::default());
//! let params = [("position", "B.WWW.B./.....B../........ w"), ("draw_after", "50")];
//! let json = service.answer(Request { route: "/api/query", params: &params, body: b"" }, Arc::default())?;
//! assert!(json.contains(r#""value":"win","dtz":23"#));
//! # Ok::<(), merels::service::Error>(())
//! ```

mod answers;
mod error;
mod page;
mod remote;
mod request;
mod routes;
mod scene;
mod study;

pub use answers::Service;
pub(crate) use answers::{Accepted, Effort};
pub use error::Error;
pub(crate) use page::facts as page_facts;
pub use remote::{Attempt, Inquiry, Lack, Remote};
pub use request::Request;
pub(crate) use routes::{Body, ROUTES, Route};
