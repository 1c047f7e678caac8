//! What people look at before and after a change: versions, checks on samples, and repairs.

use serde::{Deserialize, Serialize};

use crate::{ActionId, ActionOutcome, SampleId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub number: i64,
    pub author: String,
    pub published_at: String,
    pub note: String,
    /// Against the version before it.
    pub changes: Vec<String>,
}

/// How a sample's result differs from its pinned result, or else from what the published version gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SampleCheck {
    pub sample: SampleId,
    pub name: String,
    pub is_pinned: bool,
    pub differences: Vec<String>,
}

/// What publishing the draft would change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    pub changes: Vec<String>,
    pub checks: Vec<SampleCheck>,
}

/// An action that a new page has broken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mend {
    pub action: ActionId,
    pub title: String,
    pub old_selector: String,
    /// What it found on the old page.
    pub was: ActionOutcome,
    /// A CSS selector and what that finds on the new page, if anything there is like it.
    pub proposal: Option<(String, ActionOutcome)>,
}
