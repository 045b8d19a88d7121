//! Numbers of bytes, for people.

use std::fmt;

/// Prints in decimal units: `512 B`, `64 kB`, `610 MB`, `1.22 GB`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size(pub u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bytes = self.0 as f64;
        f.pad(&match self.0 {
            ..1_000 => format!("{bytes} B"),
            1_000..999_500 => format!("{:.0} kB", bytes / 1e3),
            999_500..999_500_000 => format!("{:.0} MB", bytes / 1e6),
            _ => format!("{:.2} GB", bytes / 1e9),
        })
    }
}
