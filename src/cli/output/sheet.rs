//! One file of HTML, to open in a browser and print.

use std::io::{self, Write};

const STYLE: &str = include_str!("sheet.css");

pub(crate) fn begin(out: &mut impl Write, title: &str) -> io::Result<()> {
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>"
    )
}

pub(crate) fn end(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "</html>")
}
