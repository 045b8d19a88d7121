//! Starting up, the page's files, and who may ask for what.

use std::fs;
use std::path::{Path, PathBuf};

use super::{FIVE_EACH, Server, THREE_EACH};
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
fn only_the_printed_link_may_build() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--men", "3"]);
    // A proxy makes a visitor's request look like any other from this computer.
    let proxied = [("Origin", &*server.origin), ("Sec-Fetch-Site", "same-origin")];
    for path in ["/internal/tables/build", "/internal/tables/cancel"] {
        for headers in [&[][..], &proxied, &[("Merels-Key", "")], &[("Merels-Key", "0123")]] {
            server.send("POST", path, headers, b"").fails(403, "link with the key");
        }
        server.as_owner("GET", path).fails(405, "method");
    }
    assert_eq!(files_in(folder.path()), Vec::<PathBuf>::new());
    assert_ne!(server.key, Server::start(folder.path(), &[]).key);
}

#[test]
fn a_visitor_sees_no_path() {
    let folder = tempfile::Builder::new().prefix("private").tempdir().unwrap();
    fs::create_dir(folder.path().join("noflying-100")).unwrap();
    fs::write(folder.path().join("noflying-100/5-5-0-0.table"), "not a table").unwrap();
    let server = Server::start(folder.path(), &[]);
    for path in [
        &format!("/api/query?position={FIVE_EACH}"),
        &format!("/api/query?position={FIVE_EACH}&flying=false"),
        "/internal/puzzle?goal=win&men=6&difficulty=easy",
        "/internal/tables",
        "/internal/tables?flying=false",
    ] {
        let visitors = server.get(path).body;
        assert!(
            visitors.contains("merels generate") && !visitors.contains("private"),
            "{visitors}"
        );
        assert!(server.as_owner("GET", path).body.contains("private"), "{path}");
    }
}

#[test]
fn another_sites_page_may_read_the_api_if_it_is_named_and_nothing_else() {
    let server = Server::start(&no_tables(), &["--allow-origin", "https://Club.test/"]);
    let from = |origin, method, path: &str| {
        let headers = [
            ("Origin", origin),
            ("Sec-Fetch-Site", "cross-site"),
            ("Access-Control-Request-Method", "POST"),
        ];
        server.send(method, path, &headers, b"")
    };
    let query = format!("/api/query?position={THREE_EACH}");
    for (method, path) in [("GET", &*query), ("GET", "/api/query"), ("OPTIONS", "/api/move")] {
        let allowed = from("https://club.test", method, path);
        assert_eq!(allowed.headers["access-control-allow-origin"], "https://club.test");
        from("https://other.test", method, path).fails(403, "--allow-origin");
    }
    assert_eq!(from("https://club.test", "GET", &query).json()["dtz"], 23);
    for path in ["/internal/tables", "/internal/puzzle?goal=win-in&men=9&moves=60"] {
        from("https://club.test", "GET", path).fails(403, "only /api/");
    }
    run(&no_tables(), &["serve", "--allow-origin", "club.test"]).fails(2, &["a scheme and a host"]);
}

#[test]
fn served_to_other_devices_it_takes_any_host_and_builds_nothing() {
    let server = Server::start(&no_tables(), &["--host", "0.0.0.0", "--men", "5"]);
    assert!(server.announced.starts_with("http://") && !server.announced.contains("//0.0.0.0"));
    let report = server.send("GET", "/internal/tables", &[("Host", "board.test")], b"").json();
    assert!(report["offer"]["command"].as_str().unwrap().starts_with("merels generate --men 5"));
    server.order("/internal/tables/build").fails(403, "merels generate");
}
