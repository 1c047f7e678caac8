//! Trowel's one evaluator: pages are parsed into an arena, rules are compiled once, and
//! [`Program::evaluate`] applies them. Nothing here does I/O.

mod budget;
mod compile;
mod document;
mod evaluate;
pub mod frame;
mod page;
mod parse;
mod propose;
mod regexp;
mod select;
mod value;

pub use compile::{Program, compile, compile_draft, validate};
pub use evaluate::{ActionError, Extraction, Inspection};
pub use page::{Page, PageError};
pub use propose::{pick, repair, suggest};
