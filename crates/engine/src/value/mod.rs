//! From a match to a value: reading it, then `data_regexp` and the modifiers.

mod address;
mod date;
mod duration;
mod modify;
mod number;
mod table;
mod text;

use trowel_model::Modifier;

pub use address::{absolute, address_in_attribute, address_of, image_address};
pub use modify::Refinement;
pub use number::read_number;
pub use table::read_table;
pub use text::{clean_text, squish, summary, trim};

use crate::budget::Overrun;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error(transparent)]
    Overrun(#[from] Overrun),
    #[error("“{text}” is not a {what}")]
    Unreadable { text: String, what: String },
    /// Each reading comes with the modifier that gives it, if there is one.
    #[error("“{text}” can mean {}; {advice}", .readings.iter().map(|(value, _)| value.as_str()).collect::<Vec<_>>().join(" or "))]
    Ambiguous { text: String, readings: Vec<(String, Option<Modifier>)>, advice: &'static str },
}

impl ValueError {
    fn unreadable(text: &str, what: impl Into<String>) -> Self {
        Self::Unreadable { text: text::shortened(text, 60), what: what.into() }
    }

    fn ambiguous(text: &str, readings: Vec<(String, Option<Modifier>)>, advice: &'static str) -> Self {
        Self::Ambiguous { text: text::shortened(text, 60), readings, advice }
    }
}
