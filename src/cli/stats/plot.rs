//! A histogram as SVG, on a logarithmic scale.

use std::io::{self, Write};

use super::bars::Chart;
use crate::rules::Value;

/// The edges of the area that the bars fill.
const LEFT: f64 = 60.0;
const RIGHT: f64 = 780.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = 340.0;
const WON: &str = "#1f6fb2";
const LOST: &str = "#e08a1e";

pub(super) fn write(out: &mut impl Write, chart: &Chart) -> io::Result<()> {
    let (distances, most) =
        (chart.histogram.wins.len(), chart.bars().map(|(.., boards)| boards).max());
    let decades = most.unwrap_or(1).ilog10() + 1;
    let step = (RIGHT - LEFT) / distances as f64;
    let x = |plies: usize| LEFT + step * plies as f64;
    let y = |decade: f64| BOTTOM - (BOTTOM - TOP) * decade / f64::from(decades);
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="390" viewBox="0 0 800 390" font-family="sans-serif" font-size="12">
<rect width="800" height="390" fill="#fff"/>
<text x="{LEFT}" y="24" font-size="16">{}</text>
<text x="{LEFT}" y="44"><tspan fill="{WON}">■</tspan> won and <tspan fill="{LOST}">■</tspan> lost by the side to move ({})</text>
<text x="{RIGHT}" y="378" text-anchor="end">plies</text>"##,
        chart.title(),
        chart.rules
    )?;
    for decade in 0..=decades {
        let y = y(decade.into());
        writeln!(
            out,
            r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/><text x="24" y="{y:.1}" dy="4">10<tspan dy="-5" font-size="9">{decade}</tspan></text>"##
        )?;
    }
    for plies in (0..distances).step_by(if distances > 50 { 20 } else { 5 }) {
        writeln!(
            out,
            r#"<text x="{:.1}" y="358" text-anchor="middle">{plies}</text>"#,
            x(plies) + step / 2.0
        )?;
    }
    for (plies, value, boards) in chart.bars() {
        let (top, fill) =
            (y((boards as f64).log10()), if value == Value::Win { WON } else { LOST });
        writeln!(
            out,
            r#"<rect x="{:.1}" y="{top:.1}" width="{:.1}" height="{:.1}" fill="{fill}"/>"#,
            x(plies),
            0.9 * step,
            BOTTOM - top + 1.0
        )?;
    }
    writeln!(out, "</svg>")
}
