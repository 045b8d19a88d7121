//! A program that we started, together with all that it starts in turn.

use std::io;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// How long a program gets to leave by itself.
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

/// Dropping it ends the program and its children.
pub(super) struct Process {
    program: Child,
    #[cfg(unix)]
    watcher: Child,
}

#[cfg(unix)]
impl Process {
    /// The program runs in a group of its own, where Ctrl-C does not reach it. So a shell leads
    /// the group, and ends it once its input closes, which happens however we end.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let mut watcher = Command::new("/bin/sh")
            .args(["-c", "read line; kill -s KILL -- -$$"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map_err(|cause| io::Error::other(format!("/bin/sh: {cause}")))?;
        match command.process_group(watcher.id().cast_signed()).spawn() {
            Ok(program) => Ok(Self { program, watcher }),
            Err(cause) => watcher.wait().and(Err(cause)),
        }
    }

    fn end_children(&mut self) -> io::Result<()> {
        // Waiting closes its input.
        self.watcher.wait().map(drop)
    }
}

#[cfg(not(unix))]
impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { program: command.spawn()? })
    }

    fn end_children(&mut self) -> io::Result<()> {
        let mut command = Command::new("taskkill");
        command.args(["/F", "/T", "/PID", &self.program.id().to_string()]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).status().map(drop)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let started = Instant::now();
        while matches!(self.program.try_wait(), Ok(None)) && started.elapsed() < TIME_TO_QUIT {
            thread::sleep(Duration::from_millis(2));
        }
        // These fail only for what has gone already.
        let _ = self.end_children();
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
