//! The set bits of a word.

/// Their places, lowest first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EachBit(u64);

#[inline(always)]
pub(crate) fn each_bit(word: impl Into<u64>) -> EachBit {
    EachBit(word.into())
}

impl Iterator for EachBit {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(bit)
    }
}

/// The number of bits set.
#[inline]
pub(crate) fn count_ones(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks();
    let in_words: u32 = words.iter().map(|&word| u64::from_le_bytes(word).count_ones()).sum();
    (in_words + rest.iter().map(|byte| byte.count_ones()).sum::<u32>()) as usize
}
