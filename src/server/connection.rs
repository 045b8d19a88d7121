//! Connections on which an overlong URL is refused like everything else that is too large.
//!
//! The HTTP library answers one itself, with status 414 or 431 and no body, before any route sees
//! it. It has no hook for that, so its answer is replaced on the way out.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

const BARE_REFUSALS: [&[u8]; 2] =
    [b"HTTP/1.1 414 URI Too Long\r\n", b"HTTP/1.1 431 Request Header Fields Too Large\r\n"];
/// The body ends with the connection.
const REFUSAL: &[u8] = b"HTTP/1.1 413 Payload Too Large\r\n\
    content-type: application/json\r\nconnection: close\r\n\r\n\
    {\"error\":\"the URL or the headers are too large; a URL may be at most 64 KiB long\"}";

pub(super) struct Connection {
    stream: TcpStream,
    unsent_refusal: &'static [u8],
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, unsent_refusal: REFUSAL }
    }
}

impl AsyncWrite for Connection {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let Self { stream, unsent_refusal } = self.get_mut();
        if !BARE_REFUSALS.iter().any(|refusal| bytes.starts_with(refusal)) {
            return Pin::new(stream).poll_write(cx, bytes);
        }
        while !unsent_refusal.is_empty() {
            let sent = ready!(Pin::new(&mut *stream).poll_write(cx, unsent_refusal))?;
            *unsent_refusal = &unsent_refusal[sent..];
        }
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}
