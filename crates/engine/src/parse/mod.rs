//! Text to a [`Document`](crate::document::Document).

mod html;
mod scanner;
mod sink;
#[cfg(test)]
mod tests;
mod xml;

pub use html::{Parsed, parse_html, parse_html_until_label};
pub use xml::parse_xml;
