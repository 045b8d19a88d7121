//! `merels serve`

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{TcpListener, ToSocketAddrs};

use axum::http::{HeaderValue, Uri};

use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::options::Options;
use crate::cli::output::{note, results, shown};
use crate::server::{self, Settings};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 9624)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other devices in, without a password
    #[arg(long, value_name = "H", default_value = "127.0.0.1")]
    host: String,
    /// The page offers to build only the tables for up to N men a side
    #[arg(long, value_name = "N")]
    men: Option<u8>,
    /// Let the pages of this site read the API, as in `https://example.org`; * for all. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    allow_origin: Vec<HeaderValue>,
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let listener = listen(args)?;
    let failed = |cause: io::Error| Failure::new(Status::System, format!("cannot serve: {cause}"));
    let address = listener.local_addr().map_err(failed)?;
    // Other devices would get the key in the clear.
    let key = address.ip().is_loopback().then(new_key).transpose().map_err(failed)?;
    let settings = Settings {
        key: key.clone(),
        origins: args.allow_origin.clone(),
        folder: options.folder(),
        flags: options.stated(),
        scope: options.scope(args.men)?,
    };
    let url = server::url(address);
    let folder = settings.folder.clone();
    let announce = || {
        let mut out = results();
        // A script takes the first line for the API's address, and a person clicks it.
        if key.is_none() || !io::stdout().is_terminal() {
            writeln!(out, "{url}")?;
        }
        if let Some(key) = &key {
            writeln!(out, "{url}?key={key}")?;
        }
        out.flush()?;
        let folder = shown(&folder);
        note(format_args!(
            "Open this address in a browser. Tables are in {folder}. Ctrl-C stops the server."
        ));
        Ok(())
    };
    server::serve(listener, settings, announce).map_err(failed)
}

fn new_key() -> io::Result<String> {
    let half = || getrandom::u64().map_err(|cause| io::Error::other(cause.to_string()));
    Ok(format!("{:016x}{:016x}", half()?, half()?))
}

/// A site as browsers name it.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let fault =
        "an origin is a scheme and a host, as in https://example.org or http://localhost:8080";
    let text = text.trim_end_matches('/').to_lowercase();
    let usual_port = if text.starts_with("https:") { ":443" } else { ":80" };
    let is_site = |uri: Uri| uri.scheme().is_some() && uri.path() == "/" && uri.query().is_none();
    if text != "*" && !text.parse().is_ok_and(is_site) {
        return Err(fault);
    }
    text.trim_end_matches(usual_port).parse().map_err(|_| fault)
}

fn listen(Args { host, port, .. }: &Args) -> Outcome<TcpListener> {
    let addresses = (host.trim_matches(['[', ']']), *port).to_socket_addrs().map_err(|cause| {
        Failure::bad_input(format!(
            "--host `{host}` is neither an address nor a known name: {cause}"
        ))
    })?;
    TcpListener::bind(&addresses.collect::<Vec<_>>()[..]).map_err(|cause| {
        let advice = match cause.kind() {
            ErrorKind::AddrInUse => "; choose another with --port N, or any with --port 0",
            _ => "",
        };
        Failure::new(
            Status::System,
            format!("cannot listen on {host} port {port}: {cause}{advice}"),
        )
    })
}
