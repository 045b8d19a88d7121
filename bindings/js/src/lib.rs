//! The service as WebAssembly, for `lib/engine.js`. That writes an order and its bytes into a buffer,
//! has it obeyed, and reads the reply from the same buffer.

use std::cell::RefCell;
use std::collections::HashMap;

use merels::TableError;
use merels::service::{Attempt, Error, Inquiry, Remote, Request};
use serde::Deserialize;
use serde_json::json;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

// SAFETY, for each `no_mangle`: no other symbol in the module begins with `merels_`.

/// Makes the buffer so long, and tells where it is.
#[unsafe(no_mangle)]
pub extern "C" fn merels_resize(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// Obeys the order at the start of the buffer, which is JSON of this length. Returns that of the reply.
#[unsafe(no_mangle)]
pub extern "C" fn merels_obey(len: usize) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let (order, bytes) = buffer.split_at(len);
        let reply = match serde_json::from_slice(order) {
            Ok(order) => ENGINE.with_borrow_mut(|engine| engine.obey(order, bytes)),
            Err(cause) => refusal(&Error::Input(cause.to_string())),
        };
        *buffer = reply.into_bytes();
        buffer.len()
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Order {
    ChunkBytes {},
    /// The bytes are the request's body. WebAssembly has no chance of its own, so it gets a seed.
    Begin {
        id: u32,
        route: String,
        params: Vec<(String, String)>,
        seed: u64,
    },
    GoOn {
        id: u32,
    },
    End {
        id: u32,
    },
    Supply {
        file: String,
        first: u64,
    },
    Forget {
        file: String,
    },
    DoWithout {
        file: String,
    },
}

#[derive(Default)]
struct Engine {
    remote: Remote,
    inquiries: HashMap<u32, Result<Inquiry, Error>>,
}

impl Engine {
    /// The reply, as JSON.
    fn obey(&mut self, order: Order, bytes: &[u8]) -> String {
        match order {
            Order::ChunkBytes {} => return Remote::CHUNK_BYTES.to_string(),
            Order::GoOn { id } => return self.go_on(id),
            Order::DoWithout { file } => return self.remote.do_without(&file).to_string(),
            Order::Begin { id, route, params, seed } => {
                fastrand::seed(seed);
                let params = Vec::from_iter(params.iter().map(|(name, text)| (&**name, &**text)));
                let request = Request { route: &route, params: &params, body: bytes };
                self.inquiries.insert(id, self.remote.begin(request));
            }
            Order::End { id } => drop(self.inquiries.remove(&id)),
            Order::Supply { file, first } => self.remote.supply(&file, first, bytes),
            Order::Forget { file } => self.remote.forget(&file),
        }
        "null".into()
    }

    fn go_on(&self, id: u32) -> String {
        match self.inquiries[&id].as_ref().map(|inquiry| self.remote.go_on(inquiry)) {
            Ok(Attempt::Lacks(lacks)) => json!({ "lacks": lacks }).to_string(),
            Ok(Attempt::Done(Ok(answer))) => format!(r#"{{"answer":{answer}}}"#),
            Ok(Attempt::Done(Err(error))) => refusal(&error),
            Err(error) => refusal(error),
        }
    }
}

/// `damaged` names a file that may be sound when it is fetched again.
fn refusal(error: &Error) -> String {
    let (kind, damaged) = match error {
        Error::Table(TableError::Missing { .. }) => ("missing", None),
        Error::Table(TableError::Damaged { path, .. }) => ("damaged", path.to_str()),
        Error::Table(TableError::NewerFormat { .. } | TableError::Io { .. }) => ("damaged", None),
        _ => ("input", None),
    };
    format!(r#"{{"kind":"{kind}","damaged":{},"refusal":{}}}"#, json!(damaged), error.to_json())
}
