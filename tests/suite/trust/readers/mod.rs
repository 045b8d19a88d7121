//! What must hold whatever bytes a reader is given. The fuzzers and the seeded tests share it.
//! Each function returns whether the input was accepted.

mod table_file;

use std::sync::LazyLock;

use merels::sample::Samples;
use merels::{
    Oracle, Position, Rules, SampleFilter, Sector, TableError, Variant, read_records, write_fen,
};
pub use table_file::TableFile;

pub fn position(input: &[u8]) -> bool {
    let Ok(position) = String::from_utf8_lossy(input).parse::<Position>() else { return false };
    assert_eq!(position.to_string().parse(), Ok(position));
    assert_eq!(write_fen(position).parse(), Ok(position));
    for m in position.legal_moves(Rules::default()) {
        let next = position.play(m, Rules::default()).unwrap();
        assert_eq!(next.to_string().parse(), Ok(next));
    }
    true
}

pub fn record(input: &[u8]) -> bool {
    let records = read_records(input).into_iter().flatten().flatten();
    let mut is_accepted = false;
    for record in records {
        let Ok(game) = record.game(record.rules()) else { continue };
        let pgn = record.to_pgn(record.rules()).unwrap();
        let [Ok(again)] = &read_records(pgn.as_bytes()).expect(&pgn)[..] else { panic!("{pgn}") };
        assert_eq!(again.game(again.rules()), Ok(game), "{pgn}");
        is_accepted = true;
    }
    is_accepted
}

/// The input is a list of edits to a sound table, whose checksums are then made right, so that the
/// reader gets past them. It may now be told lies, but must neither panic nor hang.
pub fn table(input: &[u8]) -> bool {
    static SOUND: LazyLock<TableFile> = LazyLock::new(|| {
        TableFile::read(include_bytes!("../../../data/format-1/flying-100/3-3-0-0.table"))
    });
    let mut table = SOUND.clone();
    for &[kind, first, at, byte] in input.as_chunks().0.iter().take(8) {
        let at = usize::from(at);
        // A stride, so that the few positions asked for come upon an edited frame.
        for frame in (usize::from(first)..table.frames.len()).step_by(5) {
            let bytes = &mut table.frames[frame];
            match kind % 8 {
                0 => table.header[at % 60] = byte,
                1 => bytes.truncate(at),
                2 | 3 => bytes.iter_mut().skip(at % 32).take(1).for_each(|old| *old = byte),
                4 => table.frames.swap(frame, frame * at % SOUND.frames.len()),
                5 => table.edit(frame, |content| content.resize(at * usize::from(byte), byte)),
                _ => table.edit(frame, |content| {
                    content.iter_mut().step_by(at + 1).for_each(|old| *old = byte)
                }),
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("flying-100")).unwrap();
    std::fs::write(folder.path().join("flying-100/3-3-0-0.table"), table.to_bytes()).unwrap();

    let ask = |oracle: Oracle| -> Result<(), TableError> {
        let mut filter = SampleFilter::default();
        filter.sectors.extend(Sector::new(Variant::Nine, [3, 3, 0, 0]));
        Samples::new(&oracle, filter, 1)?
            .take(8)
            .try_for_each(|sample| oracle.line(sample?.0).map(drop))
    };
    let outcome = ask(Oracle::open(folder.path(), Rules::default()));
    assert!(
        matches!(
            outcome,
            Ok(()) | Err(TableError::Damaged { .. } | TableError::NewerFormat { .. })
        ),
        "{outcome:?}"
    );
    outcome.is_ok()
}
