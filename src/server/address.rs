//! The address to type into a browser.

use std::net::{SocketAddr, ToSocketAddrs};

use sysinfo::System;

/// The URL of a server that listens here. For one that listens everywhere, it names this computer
/// as other devices know it.
pub(crate) fn url(bound: SocketAddr) -> String {
    let port = bound.port();
    if !bound.ip().is_unspecified() {
        return format!("http://{bound}/");
    }
    let Some(name) = System::host_name() else { return format!("http://localhost:{port}/") };
    let mut addresses = (&*name, port).to_socket_addrs().into_iter().flatten();
    match addresses.find(|address| address.is_ipv4() && !address.ip().is_loopback()) {
        Some(address) => format!("http://{address}/"),
        None if name.contains('.') => format!("http://{name}:{port}/"),
        None => format!("http://{name}.local:{port}/"),
    }
}
