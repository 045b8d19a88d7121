//! `merels serve`

use std::io::{self, ErrorKind, Write};
use std::net::{TcpListener, ToSocketAddrs};

use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::options::Options;
use crate::cli::output::{note, results};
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
}

pub(super) fn run(args: &Args, options: &Options) -> Outcome {
    let listener = listen(args)?;
    let failed = |cause: io::Error| Failure::new(Status::System, format!("cannot serve: {cause}"));
    let settings = Settings {
        folder: options.folder(),
        flags: options.stated(),
        scope: options.scope(args.men)?,
    };
    let url = server::url(listener.local_addr().map_err(failed)?);
    let folder = settings.folder.clone();
    let announce = || {
        let mut out = results();
        writeln!(out, "{url}")?;
        out.flush()?;
        let folder = folder.display();
        note(format_args!(
            "Open this address in a browser. Tables are in {folder}. Ctrl-C stops the server."
        ));
        Ok(())
    };
    server::serve(listener, settings, announce).map_err(failed)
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
