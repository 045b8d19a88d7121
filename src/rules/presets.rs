//! Sets of rules that have a name, and which of some rules count.

use super::{DrawLimit, FEWEST_MEN, Rules, Variant};

/// What [`Rules::morabaraba_tournament`] is called wherever a variant is named.
pub(crate) const TOURNAMENT: &str = "morabaraba-tournament";

impl Rules {
    /// Morabaraba as tournaments play it: with the return ban, and a draw after ten quiet plies once a side has
    /// three men.
    ///
    /// ```
    /// use merels::{Oracle, Position, Rules, Value};
    ///
    /// let rules = Rules::morabaraba_tournament();
    /// let position = Position::parse("WW.W..../BB.B..../........ w", rules)?;
    /// assert_eq!(Oracle::open("tables", rules).value(position)?, Value::Win);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn morabaraba_tournament() -> Self {
        let ten = const { DrawLimit::after(10).unwrap() };
        Self::from(Variant::Morabaraba).with_return_ban(true).with_endgame_draw_limit(ten)
    }

    /// What Sanmill means by a variant's title.
    pub(crate) fn sanmills(variant: Variant) -> Self {
        match variant {
            Variant::Morabaraba => Self::morabaraba_tournament(),
            _ => Self::from(variant).with_fly_after_placing(variant.moves_while_placing()),
        }
    }

    /// The same game, without the switches that change nothing in it.
    pub(crate) fn simplified(self) -> Self {
        let could_fly_sooner = self.flying() && self.variant().moves_while_placing();
        let endgame = Some(self.endgame_draw_limit()).filter(|&own| own < self.draw_limit());
        self.with_fly_after_placing(self.fly_after_placing() && could_fly_sooner)
            .with_endgame_draw_limit(endgame.unwrap_or(DrawLimit::NEVER))
    }

    /// These rules with neither draw limit.
    pub(crate) const fn unlimited(self) -> Self {
        self.with_draw_limit(DrawLimit::NEVER).with_endgame_draw_limit(DrawLimit::NEVER)
    }

    /// The draw limit while the two sides have these men on the board.
    #[inline]
    pub(crate) fn draw_limit_with(self, men: impl FnOnce() -> [u8; 2]) -> DrawLimit {
        let is_lower = self.endgame_draw_limit() < self.draw_limit();
        if is_lower && men().contains(&FEWEST_MEN) {
            self.endgame_draw_limit()
        } else {
            self.draw_limit()
        }
    }
}
