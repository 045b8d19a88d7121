//! Starting up, the page's files, and who may ask for what.

use std::fs;
use std::path::{Path, PathBuf};

use super::Server;
use crate::common::{no_tables, run};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn every_file_of_the_page_is_in_the_binary() {
    let server = Server::start(&no_tables(), &[]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/server/web");
    for file in files_in(&root).iter().filter(|file| !file.ends_with("index.html")) {
        let path = file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(
            server.get(&format!("/{path}")).body == fs::read_to_string(file).unwrap(),
            "{path}"
        );
    }
    let page = server.get("/");
    assert!(page.body.contains("<title>merels"));
    let policy = page.headers["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
}

#[test]
fn it_prints_its_url_and_names_a_port_that_is_taken() {
    let server = Server::start(&no_tables(), &[]);
    assert_eq!(server.announced, format!("{}/", server.origin));
    let port = server.origin.rsplit(':').next().unwrap();
    run(&no_tables(), &["serve", "--port", port]).fails(1, &[port, "--port 0"]);
}

#[test]
fn on_loopback_foreign_hosts_are_refused() {
    let server = Server::start(&no_tables(), &[]);
    let as_host = |path, host| server.send("GET", path, &[("Host", host)], b"");
    for host in ["localhost", "LOCALHOST:80", "127.0.0.1:9", "[::1]:9"] {
        assert_eq!(as_host("/", host).status, 200, "{host}");
    }
    for host in ["board.test", "localhost.board.test", "127.0.0.1.board.test:9"] {
        as_host("/", host).fails(403, "Host");
        as_host("/internal/tables", host).fails(403, "Host");
    }
}

#[test]
fn only_its_own_page_may_build() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--men", "3"]);
    for path in ["/internal/tables/build", "/internal/tables/cancel"] {
        server.post(path, "").fails(403, "own page");
        for origin in ["null", "http://board.test", "http://127.0.0.1:1"] {
            server.send("POST", path, &[("Origin", origin)], b"").fails(403, "own page");
        }
        server.send("GET", path, &[("Origin", &server.origin)], b"").fails(405, "method");
    }
    assert_eq!(files_in(folder.path()), Vec::<PathBuf>::new());
}

#[test]
fn served_to_other_devices_it_takes_any_host_and_builds_nothing() {
    let server = Server::start(&no_tables(), &["--host", "0.0.0.0", "--men", "5"]);
    assert!(server.announced.starts_with("http://") && !server.announced.contains("//0.0.0.0"));
    let report = server.send("GET", "/internal/tables", &[("Host", "board.test")], b"").json();
    assert!(report["offer"]["command"].as_str().unwrap().starts_with("merels generate --men 5"));
    server.order("/internal/tables/build").fails(403, "merels generate");
}
