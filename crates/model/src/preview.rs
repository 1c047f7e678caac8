//! What the editor asks of the live preview, and what it gets.

use serde::{Deserialize, Serialize};

use crate::{Action, ActionId, Modifier, Problem};

pub type SampleId = i64;

/// In the preview's frame, the attribute that holds each element's node id.
pub const NODE_ATTRIBUTE: &str = "data-trowel-node";
/// The attributes that the frame's style outlines.
pub const HOVER_ATTRIBUTE: &str = "data-trowel-hover";
pub const MATCH_ATTRIBUTE: &str = "data-trowel-match";

/// A saved page that a scraper is tried on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub id: SampleId,
    pub name: String,
    /// What its relative links are resolved against. Empty if unknown.
    pub url: String,
    pub bytes: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewRequest {
    /// Without a sample, the rules are only checked.
    pub sample: Option<SampleId>,
    /// The tree as typed, saved or not.
    pub actions: Vec<Action>,
    pub selected: Option<ActionId>,
    /// How many items of each list to send.
    pub rows: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub problems: Vec<Problem>,
    /// One for each action that was reached.
    pub outcomes: Vec<ActionOutcome>,
    pub highlights: Vec<Highlight>,
    pub trace: Option<Trace>,
    pub tables: Vec<ResultTable>,
    pub json: String,
    /// Whether lists in `tables` and `json` were cut short.
    pub has_more: bool,
}

/// An element that the selected action matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Highlight {
    pub node: u32,
    /// The item of the outermost list that it is read for, from 0.
    pub row: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActionOutcome {
    pub id: ActionId,
    pub matches: usize,
    pub first_value: Option<String>,
    pub error: Option<String>,
    /// Whether its condition was false every time.
    pub skipped: bool,
}

impl std::fmt::Display for ActionOutcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.matches, &self.first_value) {
            (1, Some(value)) => f.write_str(value),
            (count, Some(value)) => write!(f, "{count} matches, first {value}"),
            (1, None) => f.write_str("1 match"),
            (count, None) => write!(f, "{count} matches"),
        }
    }
}

/// One value of the selected action on its way through `data_regexp` and the modifiers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub read: String,
    pub after_regexp: Option<String>,
    /// One for each modifier, up to the first that failed.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Gave(String),
    /// With the possible values of ambiguous text, and the modifier that gives each.
    Failed {
        message: String,
        readings: Vec<(String, Modifier)>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ResultTable {
    /// The list's key. Empty for the table of single values.
    pub title: String,
    pub total: usize,
    pub columns: Vec<String>,
    /// A cell is `None` for null.
    pub rows: Vec<Vec<Option<String>>>,
}
