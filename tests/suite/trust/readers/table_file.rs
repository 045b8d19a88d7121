//! A table taken apart as `docs/format.md` describes it, and put together with right checksums.
//! The table fuzzer uses it too.

const HEADER_BYTES: usize = 64;

#[derive(Clone)]
pub struct TableFile {
    pub header: [u8; HEADER_BYTES],
    /// Every page's first part, then the second parts, then the third, as far as it has them.
    pub frames: Vec<Vec<u8>>,
}

fn number(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

/// Distances to the end lack part 0.
fn first_part(header: &[u8]) -> usize {
    usize::from(header[13] == 1)
}

impl TableFile {
    pub fn read(bytes: &[u8]) -> Self {
        let count = (3 - first_part(bytes)) * number(bytes, 20);
        let data = &bytes[HEADER_BYTES + 8 * count..];
        let end = |frames: usize| {
            if frames == 0 { 0 } else { number(bytes, HEADER_BYTES + 8 * (frames - 1)) }
        };
        Self {
            header: bytes[..HEADER_BYTES].try_into().unwrap(),
            frames: (0..count).map(|i| data[end(i)..end(i + 1)].to_vec()).collect(),
        }
    }

    pub fn pages(&self) -> usize {
        self.frames.len() / (3 - first_part(&self.header))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, mut end) = (self.header.to_vec(), 0);
        for (i, frame) in self.frames.iter().enumerate() {
            let [part, page] = [first_part(&self.header) + i / self.pages(), i % self.pages()]
                .map(|number| (number as u32).to_le_bytes());
            end += frame.len() as u32;
            bytes.extend(end.to_le_bytes());
            bytes.extend(
                crc32c::crc32c(&[&self.header[12..20], &part, &page, frame].concat()).to_le_bytes(),
            );
        }
        bytes.extend(self.frames.concat());
        let len = bytes.len() as u64;
        bytes[48..56].copy_from_slice(&len.to_le_bytes());
        let checksum = crc32c::crc32c(&bytes[..60]);
        bytes[60..64].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// Changes what a frame decodes to.
    pub fn edit(&mut self, frame: usize, change: impl FnOnce(&mut Vec<u8>)) {
        let mut content = zstd::bulk::decompress(&self.frames[frame], 1 << 16).unwrap_or_default();
        change(&mut content);
        self.frames[frame] = zstd::bulk::compress(&content, 1).unwrap();
    }
}
