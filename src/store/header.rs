//! The first 64 bytes of a table file: what it holds, and its counts.

use super::Kind;
use super::error::Fault;
use crate::index::Sector;
use crate::rules::Value;

pub(super) const HEADER_BYTES: usize = 64;
const MAGIC: [u8; 8] = *b"MERELS\x1a\n";
const NEWEST_VERSION: u32 = 2;
/// Stands for a distance that does not exist.
const NO_DISTANCE: u16 = u16::MAX;

/// How a sector's boards are won, drawn and lost by the side to move, at counter 0. Symmetric
/// images count separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SectorStats {
    /// The sector counted.
    pub sector: Sector,
    /// The boards won.
    pub wins: u64,
    /// The boards drawn.
    pub draws: u64,
    /// The boards lost.
    pub losses: u64,
    /// The greatest dtz of a win; `None` if there is no win, or men are in hand. For
    /// [`Distance::ToEnd`](crate::Distance::ToEnd) it is the greatest dtm.
    pub longest_win: Option<u16>,
    /// The same for a loss.
    pub longest_loss: Option<u16>,
}

impl SectorStats {
    pub(crate) fn longest(&self, value: Value) -> Option<u16> {
        match value {
            Value::Win => self.longest_win,
            Value::Draw => None,
            Value::Loss => self.longest_loss,
        }
    }

    pub(crate) fn boards_with(&self, value: Value) -> u64 {
        match value {
            Value::Win => self.wins,
            Value::Draw => self.draws,
            Value::Loss => self.losses,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub kind: Kind,
    pub stats: SectorStats,
    pub pages: u32,
    pub file_bytes: u64,
}

impl Header {
    pub fn to_bytes(self) -> Vec<u8> {
        let SectorStats { sector, wins, draws, losses, longest_win, longest_loss } = self.stats;
        let mut bytes =
            [&MAGIC[..], &self.kind.format_version().to_le_bytes(), &self.kind.identity(sector)]
                .concat();
        bytes.extend(self.pages.to_le_bytes());
        bytes.extend([wins, draws, losses, self.file_bytes].into_iter().flat_map(u64::to_le_bytes));
        bytes.extend(
            [longest_win, longest_loss]
                .into_iter()
                .flat_map(|dtz| dtz.unwrap_or(NO_DISTANCE).to_le_bytes()),
        );
        bytes.extend(crc32c::crc32c(&bytes).to_le_bytes());
        assert_eq!(bytes.len(), HEADER_BYTES);
        bytes
    }

    /// Reads the header of a file that should be a sector's table of this kind.
    pub fn read(file: &[u8], kind: Kind, sector: Sector) -> Result<Self, Fault> {
        let bytes: &[u8; HEADER_BYTES] = file
            .first_chunk()
            .ok_or_else(|| Fault::damaged(format!("it is only {} bytes long", file.len())))?;
        if field(bytes, 0) != MAGIC {
            return Err(Fault::damaged("it does not begin like a table"));
        }
        // Every format keeps the magic, the version and this checksum in place, so that a flipped
        // bit is not taken for a newer version.
        if u32::from_le_bytes(field(bytes, 60)) != crc32c::crc32c(&bytes[..60]) {
            return Err(Fault::damaged("its header fails its checksum"));
        }
        let version = u32::from_le_bytes(field(bytes, 8));
        if version == 0 {
            return Err(Fault::damaged("it has no format version"));
        } else if version > NEWEST_VERSION {
            return Err(Fault::NewerFormat(version));
        }
        let found = field::<8>(bytes, 12);
        let expected = kind.identity(sector);
        if found[1] & 1 != expected[1] & 1 {
            return Err(Fault::damaged("it is another kind of table"));
        }
        if found[..4] != expected[..4] || version != kind.format_version() {
            return Err(Fault::damaged("it was solved for other rules"));
        }
        if found != expected {
            let [.., a, b, c, d] = found;
            return Err(Fault::damaged(format!("it holds sector {a}-{b}-{c}-{d}, not {sector}")));
        }
        let [wins, draws, losses] = [24, 32, 40].map(|at| u64::from_le_bytes(field(bytes, at)));
        let file_bytes = stated_size(bytes);
        if wins.checked_add(draws).and_then(|sum| sum.checked_add(losses)) != Some(sector.boards())
        {
            return Err(Fault::damaged("its counts do not add up"));
        }
        let [longest_win, longest_loss] = [56, 58]
            .map(|at| Some(u16::from_le_bytes(field(bytes, at))).filter(|&dtz| dtz != NO_DISTANCE));
        let stats = SectorStats { sector, wins, draws, losses, longest_win, longest_loss };
        Ok(Self { kind, stats, pages: u32::from_le_bytes(field(bytes, 20)), file_bytes })
    }
}

/// The length that a header gives for its file, before anything of it is checked.
pub(super) fn stated_size(header: &[u8; HEADER_BYTES]) -> u64 {
    u64::from_le_bytes(field(header, 48))
}

fn field<const N: usize>(header: &[u8; HEADER_BYTES], at: usize) -> [u8; N] {
    std::array::from_fn(|i| header[at + i])
}
