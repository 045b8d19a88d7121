//! The stable routes answer all that they did in version 0.1.0.

use merels::Rules;

use super::Server;
use crate::common::{men, tables};
use crate::released::json::{difference, exchanges};

#[test]
fn the_routes_keep_their_fields() {
    let server = Server::start(&tables(Rules::default(), men(5)), &[]);
    for exchange in exchanges("routes.jsonl") {
        let path = exchange["path"].as_str().unwrap();
        let reply = match exchange["body"].as_str() {
            Some(body) => server.post(path, body),
            None => server.get(path),
        };
        assert_eq!(reply.status, exchange["status"], "{path}: {}", reply.body);
        let answer = serde_json::from_str(&reply.body).unwrap();
        assert_eq!(difference(&exchange["answer"], &answer), None, "{path}");
    }
}
