//! Text to a [`Document`](crate::document::Document).

mod html;
mod json;
mod scanner;
mod sink;
#[cfg(test)]
mod tests;
mod xml;

pub use html::{Parsed, parse_html, parse_html_until_label};
pub use json::{leading_json, parse_json};
pub use xml::{parse_xml, prolog};
