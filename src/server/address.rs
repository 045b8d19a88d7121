//! The address to type into a browser.

use std::net::{IpAddr, SocketAddr};

use sysinfo::Networks;

/// The URL of a server that listens here. For one that listens everywhere, it names this computer
/// as other devices know it.
pub(crate) fn url(bound: SocketAddr) -> String {
    if !bound.ip().is_unspecified() {
        return format!("http://{bound}/");
    }
    // The busiest interface is the real network, not a bridge for containers.
    let networks = Networks::new_with_refreshed_list();
    let addresses = networks.values().flat_map(|network| {
        network.ip_networks().iter().map(|ip| (network.total_received(), ip.addr))
    });
    let reachable = |address: &IpAddr| matches!(address, IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local());
    match addresses.filter(|(_, address)| reachable(address)).max() {
        Some((_, address)) => format!("http://{address}:{}/", bound.port()),
        None => format!("http://localhost:{}/", bound.port()),
    }
}
