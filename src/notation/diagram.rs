//! Where the points and lines of a board are drawn, and a diagram in SVG that prints well.

use crate::rules::{Point, Position, Side, Variant};

/// From one file or rank to the next, and from the edge to the first.
const STEP: u32 = 50;
const LEFT: u32 = 50;
const TOP: u32 = 30;
const WIDTH: u32 = 380;
const HEIGHT: u32 = 410;

/// A diagram of the position, with its coordinates, the side to move and the men in hand. It is one
/// line of SVG, which may stand alone or in a page.
///
/// ```
/// let svg = merels::write_svg("WW....../BB....../........ w 7,7".parse()?);
/// assert!(svg.starts_with("<svg") && svg.contains("White to move"));
/// # Ok::<(), merels::ParseError>(())
/// ```
pub fn write_svg(position: Position) -> String {
    let segment = |[from, to]: [Point; 2]| {
        let (x, y) = centre(from);
        let (to_x, to_y) = centre(to);
        format!("M{x} {y}L{to_x} {to_y}")
    };
    let lines: String = segments(position.variant()).map(segment).collect();
    let points: String = Point::ALL.map(|point| circle(point, position.man_at(point))).concat();
    let labels = coordinates();
    let caption = text(LEFT + 3 * STEP, HEIGHT - 12, &caption(position));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{HEIGHT}\" \
         viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\"><title>{position}</title>\
         <rect width=\"{WIDTH}\" height=\"{HEIGHT}\" fill=\"#fff\"/>\
         <g stroke=\"#000\" stroke-width=\"2\"><path d=\"{lines}\"/>{points}</g>\
         <g font-family=\"sans-serif\" font-size=\"15\" text-anchor=\"middle\">\
         <g fill=\"#555\">{labels}</g>{caption}</g></svg>"
    )
}

fn centre(point: Point) -> (u32, u32) {
    let (column, row) = column_and_row(point);
    (LEFT + STEP * u32::from(column), TOP + STEP * u32::from(row))
}

fn circle(point: Point, man: Option<Side>) -> String {
    let (x, y) = centre(point);
    let (radius, fill) = match man {
        Some(Side::White) => (17, "#fff"),
        Some(Side::Black) => (17, "#000"),
        None => (3, "#000"),
    };
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\"/>")
}

fn coordinates() -> String {
    let file_and_rank = |(i, file): (u32, char)| {
        text(LEFT + STEP * i, TOP + 6 * STEP + 37, &file.to_string())
            + &text(LEFT - 32, TOP + STEP * i + 5, &(7 - i).to_string())
    };
    (0..).zip('a'..='g').map(file_and_rank).collect()
}

fn caption(position: Position) -> String {
    let task = if position.owes_capture() { "take a man" } else { "move" };
    let [white, black] = [Side::White, Side::Black].map(|side| position.hand(side));
    let hands = format!(". In hand: White {white}, Black {black}");
    format!("{} to {task}{}", position.turn(), if position.is_placing() { &hands } else { "" })
}

fn text(x: u32, y: u32, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\">{words}</text>")
}

/// From 0 to 6, counted from a7.
pub(crate) fn column_and_row(point: Point) -> (u8, u8) {
    let name = point.name().as_bytes();
    (name[0] - b'a', b'7' - name[1])
}

/// Each pair of points that a line joins.
pub(crate) fn segments(variant: Variant) -> impl Iterator<Item = [Point; 2]> {
    let from =
        move |point: Point| variant.neighbours(point).into_iter().map(move |other| [point, other]);
    Point::ALL.into_iter().flat_map(from).filter(|[point, other]| point < other)
}
